// What the host and the element-wise codelet agree on.
#pragma once
#include <cstdint>

enum class Operation : std::uint8_t { Add = 1, Subtract, Multiply, Maximum };
enum class DataType : std::uint8_t { Half = 0x10, Float = 0x20 };

struct State {
  Operation operation;
  DataType type;
  std::uint16_t words; // One float or two halves each.
  const void *left;
  const void *right;
  void *result;
};
