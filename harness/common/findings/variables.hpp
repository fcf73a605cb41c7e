// Also for C, because the preloaded library reads one.
#pragma once

// The folder through which the watched processes report.
#define CLGL_CHECK_FOLDER "CLGL_CHECK_FOLDER"
// A copy of OPENCL_LAYERS, which ocl-icd cuts in place.
#define CLGL_CHECK_LAYERS "CLGL_CHECK_LAYERS"

// Each process makes a file in that folder, named by one of these and its id, when it starts an ICD loader and when
// that loads the layer.
#define CLGL_LOADER_STARTED "loader-"
#define CLGL_LAYER_LOADED "layer-"
