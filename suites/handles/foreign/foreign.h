#pragma once

/* A C library that receives OpenCL handles as integers, as an extension module does from a binding. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* These return an OpenCL status. */
int32_t foreign_count_devices(intptr_t context, uint32_t* count);
int32_t foreign_invert_bytes(intptr_t queue, intptr_t buffer);
int32_t foreign_retain_buffer(intptr_t buffer);
int32_t foreign_release_buffer(intptr_t buffer);

/* The caller owns the result, which is 0 on failure. */
intptr_t foreign_make_buffer(intptr_t context, size_t size);

#ifdef __cplusplus
}
#endif
