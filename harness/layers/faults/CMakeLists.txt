# The planted faults, a layer over the reference driver.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
clgl_layer_module(clgl-faults ${sources})
target_link_libraries(clgl-faults PRIVATE clgl_layer ${CMAKE_DL_LIBS})
