// What the host and the sparse codelet agree on.
#pragma once
#include <cstdint>

namespace sparse {

// The non-zero pattern of a matrix: a Header, then each Row with its Columns.
template <class Index> struct Meta {
  struct Header {
    Index numRows;
  };
  struct Row {
    Index outputIndex;
    Index numColumns;
  };
  struct Column {
    Index inputIndex;
  };
};
using Meta16 = Meta<std::uint16_t>;

struct State {
  const Meta16::Header *meta;
  const float *weights; // One for each Column, in order.
  const float *input;
  float *output;
};

} // namespace sparse
