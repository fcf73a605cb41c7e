// clEnqueueFillBuffer in OpenCL C 1.1. `pattern` is the caller's, repeated to 128 bytes. The size of the caller's
// divides the offset, so the byte at address a is byte a % 128 of it.

// A block of 256 work-items stores 8 rows of 256 words, so that neighbours store neighbouring words. A row is a whole
// number of patterns, so a work-item stores the same word in each. harness/device/cl/fill.cpp has these two numbers too.
#define ROW 256
#define ROWS 8

// By halving and not by an index, which would take the pattern out of a GPU's registers.
uint4 word_at(ulong16 pattern, uint word) {
  const ulong8 four = (word & 4) ? pattern.hi : pattern.lo;
  const ulong4 two = (word & 2) ? four.hi : four.lo;
  return as_uint4((word & 1) ? two.hi : two.lo);
}

void fill_bytes(global uchar* buffer, ulong16 pattern, ulong begin, ulong end) {
  for (ulong at = begin; at < end; ++at)
    buffer[at] = shuffle(as_uchar16(word_at(pattern, at / 16)), (uchar2)((uchar)(at % 16))).x;
}

kernel void fill_buffer(global uchar* buffer, ulong16 pattern, ulong begin, ulong end) {
  const ulong item = get_global_id(0);
  const ulong words_begin = min((begin + 15) / 16 * 16, end);
  const ulong words_end = max(end / 16 * 16, words_begin);

  global uint4* words = (global uint4*)buffer;
  const ulong first = words_begin / 16 + item / ROW * (ROW * ROWS) + item % ROW;
  const uint4 value = word_at(pattern, first);
  if (first + (ROWS - 1) * ROW < words_end / 16) {
#pragma unroll
    for (int row = 0; row < ROWS; ++row) words[first + row * ROW] = value;
  } else {
    for (ulong word = first; word < words_end / 16; word += ROW) words[word] = value;
  }

  if (item == 0) {
    fill_bytes(buffer, pattern, begin, words_begin);
    fill_bytes(buffer, pattern, words_end, end);
  }
}
