// One work-item a byte, so that a buffer of any size can be covered exactly.

kernel void copy(global const uchar* from, global uchar* to, ulong size) {
  const size_t i = get_global_id(0);
  if (i < size) to[i] = from[i];
}

kernel void add(global uchar* bytes, uchar amount, ulong size) {
  const size_t i = get_global_id(0);
  if (i < size) bytes[i] += amount;
}
