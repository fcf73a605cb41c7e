// clEnqueueFillBuffer in OpenCL C 1.1.

// The pattern repeated to 128 bytes. Its size divides the offset, so the byte at address a is bytes[a % 128].
typedef union {
  uint4 words[8];
  uchar bytes[128];
} Pattern;

// Each work-item stores one aligned 16-byte word, and the first 16 also store the bytes before and after the words.
kernel void fill_buffer(global uchar* buffer, Pattern pattern, ulong begin, ulong end) {
  const ulong item = get_global_id(0);
  const ulong words_begin = min((begin + 15) / 16 * 16, end);
  const ulong words_end = max(end / 16 * 16, words_begin);

  const ulong word = words_begin / 16 + item;
  if (word < words_end / 16) ((global uint4*)buffer)[word] = pattern.words[word % 8];

  if (begin + item < words_begin) buffer[begin + item] = pattern.bytes[(begin + item) % 128];
  if (words_end + item < end) buffer[words_end + item] = pattern.bytes[(words_end + item) % 128];
}
