// A three-dimensional range of work items, cut into equal groups.
#pragma once
#include <array>
#include <cstddef>

using Index = std::array<std::size_t, 3>; // x, y and z.

struct Range {
  Index numGroups;
  Index groupSize;
  Index offset;
  Index *ids; // The global id of each item, group by group, with x fastest.
};
