// What the layers have in common. Each module has its own copy of these variables.
#pragma once

#include <CL/cl_icd.h>

#include <span>

namespace clgl::reference {

using Table = cl_icd_dispatch;
using WaitList = std::span<const cl_event>;

// The layer or driver below, and this layer.
inline Table next{};
inline Table self{};

// Each module defines these two. `table` starts as a copy of `next`. The platform is null if there is none to change.
void install(Table& table);
cl_platform_id reference_platform();

// A null platform means the first, which is the reference. Any other null handle belongs to no platform.
bool is_reference(cl_platform_id platform);
bool is_reference(cl_device_id device);
bool is_reference(cl_context context);
bool is_reference(cl_command_queue queue);
bool is_reference(cl_mem memory);

// The entry of `self` for a function of the sharing extensions, and otherwise null.
void* sharing_entry_point(const char* name);

// Makes both address lookups hand out the entries of `self`, since the addresses from below would bypass this layer.
void install_lookups(Table& table);

}  // namespace clgl::reference
