// An acquire or release that fails says so, and leaves the object as it was.
#include <CL/cl_icd.h>

#include <future>

#include "session.hpp"

namespace clgl::reference::tests {
namespace {

// While it lives, the base driver seems to do something else on one queue. A handle starts with its dispatch table.
class ChangedBase {
 public:
  explicit ChangedBase(cl_command_queue queue)
      : slot_(reinterpret_cast<cl_icd_dispatch**>(queue)), original_(*slot_), table_(*original_) {
    *slot_ = &table_;
  }
  ChangedBase(const ChangedBase&) = delete;
  ChangedBase& operator=(const ChangedBase&) = delete;
  ~ChangedBase() { *slot_ = original_; }

  cl_icd_dispatch* operator->() { return &table_; }

 private:
  cl_icd_dispatch** slot_;
  cl_icd_dispatch* original_;
  cl_icd_dispatch table_;
};

void* CL_API_CALL refuse_to_map(cl_command_queue, cl_mem, cl_bool, cl_map_flags, size_t, size_t, cl_uint,
                                const cl_event*, cl_event*, cl_int* error) {
  *error = CL_OUT_OF_RESOURCES;
  return nullptr;
}

class Failure : public Session {
 protected:
  void SetUp() override {
    Session::SetUp();
    buffer = make_gl_buffer(bytes);
    shared = share_buffer(buffer);
  }

  Bytes cl_bytes() const {
    Bytes read(bytes.size());
    EXPECT_EQ(clEnqueueReadBuffer(queue, shared, CL_TRUE, 0, read.size(), read.data(), 0, nullptr, nullptr),
              CL_SUCCESS);
    return read;
  }

  void write_in_cl() const {
    EXPECT_EQ(clEnqueueWriteBuffer(queue, shared, CL_TRUE, 0, written.size(), written.data(), 0, nullptr, nullptr),
              CL_SUCCESS);
  }

  // GL copies neither from nor to a buffer that is mapped.
  static void map_in_gl() {
    glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT);
    glFinish();
  }
  static void unmap_in_gl() {
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glFinish();
  }

  const Bytes bytes = random_bytes(64, 6);
  const Bytes written = random_bytes(64, 7);
  GLuint buffer = 0;
  cl_mem shared = nullptr;
};

TEST_F(Failure, FailedCopyFailsItsEvent) {
  map_in_gl();
  cl_event acquired = nullptr;
  ASSERT_EQ(clEnqueueAcquireGLObjects(queue, 1, &shared, 0, nullptr, &acquired), CL_SUCCESS);
  static std::promise<cl_int> called_back;
  called_back = {};
  const auto callback = [](cl_event, cl_int status, void*) { called_back.set_value(status); };
  auto reported = called_back.get_future();
  ASSERT_EQ(clSetEventCallback(acquired, CL_COMPLETE, callback, nullptr), CL_SUCCESS);
  EXPECT_EQ(clWaitForEvents(1, &acquired), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  cl_int status = CL_COMPLETE;
  clGetEventInfo(acquired, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr);
  EXPECT_EQ(status, CL_OUT_OF_RESOURCES);
  EXPECT_EQ(reported.get(), CL_OUT_OF_RESOURCES);
  clReleaseEvent(acquired);
}

TEST_F(Failure, FailedCopyFailsABlockingReleaseWhichCanBeRepeated) {
  ASSERT_EQ(acquire(shared), CL_SUCCESS);
  write_in_cl();
  map_in_gl();
  EXPECT_EQ(release(shared), CL_OUT_OF_RESOURCES);
  unmap_in_gl();
  EXPECT_EQ(stderr_of([&] { EXPECT_EQ(release(shared), CL_SUCCESS); }), "");
  EXPECT_EQ(gl_buffer_bytes(buffer, written.size()), written);
}

TEST_F(Failure, RefusedAcquireLeavesTheObjectReleased) {
  {
    ChangedBase base(queue);
    base->clEnqueueMapBuffer = refuse_to_map;
    ASSERT_EQ(acquire(shared), CL_OUT_OF_RESOURCES);
  }
  EXPECT_EQ(stderr_of([&] { EXPECT_EQ(acquire(shared), CL_SUCCESS); }), "");
  EXPECT_EQ(cl_bytes(), bytes);
}

TEST_F(Failure, RefusedReleaseLeavesTheObjectAcquired) {
  ASSERT_EQ(acquire(shared), CL_SUCCESS);
  write_in_cl();
  {
    ChangedBase base(queue);
    base->clEnqueueMapBuffer = refuse_to_map;
    ASSERT_EQ(release(shared), CL_OUT_OF_RESOURCES);
  }
  EXPECT_EQ(stderr_of([&] { EXPECT_EQ(release(shared), CL_SUCCESS); }), "");
  EXPECT_EQ(gl_buffer_bytes(buffer, written.size()), written);
}

TEST_F(Failure, RefusedAcquireLeavesNothingMapped) {
  cl_device_exec_capabilities capabilities = 0;
  clGetDeviceInfo(device, CL_DEVICE_EXECUTION_CAPABILITIES, sizeof capabilities, &capabilities, nullptr);
  if (!(capabilities & CL_EXEC_NATIVE_KERNEL)) GTEST_SKIP() << "the base has no native kernels";
  {
    ChangedBase base(queue);
    base->clEnqueueNativeKernel = [](auto...) { return cl_int{CL_OUT_OF_RESOURCES}; };
    ASSERT_EQ(acquire(shared), CL_OUT_OF_RESOURCES);
  }
  clFinish(queue);
  cl_uint mappings = 1;
  clGetMemObjectInfo(shared, CL_MEM_MAP_COUNT, sizeof mappings, &mappings, nullptr);
  EXPECT_EQ(mappings, 0u);
}

}  // namespace
}  // namespace clgl::reference::tests
