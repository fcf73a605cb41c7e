#include "routes/external_gl.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "gl/context.hpp"

namespace clgl::external {
namespace {

class MemoryObject final : public gl::ImportedMemory {
 public:
  explicit MemoryObject(SharedAllocation allocation) : allocation_(std::move(allocation)) {
    glCreateMemoryObjectsEXT(1, &name_);
  }
  MemoryObject(const MemoryObject&) = delete;
  MemoryObject& operator=(const MemoryObject&) = delete;
  ~MemoryObject() override {
    glFinish();  // llvmpipe unmaps the memory at once, whatever still draws into it
    glDeleteMemoryObjectsEXT(1, &name_);
  }

  GLuint name() const { return name_; }
  const vulkan::Allocation& allocation() const { return *allocation_; }

 private:
  SharedAllocation allocation_;
  GLuint name_ = 0;
};

// Gives the name of the memory object, which `object` keeps.
GLuint import_for(gl::Object& object, const SharedAllocation& allocation) {
  gl::clear_errors();
  auto memory = std::make_unique<MemoryObject>(allocation);
  const GLuint name = memory->name();
  const GLint yes = GL_TRUE;
  if (allocation->is_dedicated()) glMemoryObjectParameterivEXT(name, GL_DEDICATED_MEMORY_OBJECT_EXT, &yes);
  auto handle = allocation->export_handle();
  glImportMemoryFdEXT(name, allocation->memory_size(), GL_HANDLE_TYPE_OPAQUE_FD_EXT, handle.get());
  gl::check_errors("importing Vulkan's memory with glImportMemoryFdEXT");
  handle.mark_imported();
  object.keep(std::move(memory));
  return name;
}

// A GL that cannot be asked is left to refuse the storage.
void require_linear_tiling(const gl::TextureShape& shape) {
  if (glGetInternalformativ == nullptr) return;
  std::array<GLint, 2> tilings{};
  glGetInternalformativ(shape.target->binding(), shape.format->internal_format, GL_TILING_TYPES_EXT, tilings.size(),
                        tilings.data());
  if (glGetError() == GL_NO_ERROR && std::ranges::count(tilings, GL_LINEAR_TILING_EXT) == 0)
    throw gl::Unavailable("this GL has no linear tiling for the target and format");
}

}  // namespace

void require_gl_extension(const char* name) {
  if (!gl::has_extension(name)) throw gl::Unavailable(fmt::format("this GL has no {}", name));
}

void require_gl_to_match(const vulkan::PhysicalDevice& device) {
  require_gl_extension("GL_EXT_memory_object_fd");
  GLint count = 0;
  glGetIntegerv(GL_NUM_DEVICE_UUIDS_EXT, &count);
  vulkan::Uuid uuid{};
  std::vector<std::string> devices;
  for (GLint index = 0; index < count; ++index) {
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, index, uuid.data());
    devices.push_back(vulkan::to_string(uuid));
  }
  glGetUnsignedBytevEXT(GL_DRIVER_UUID_EXT, uuid.data());
  if (devices == std::vector{vulkan::to_string(device.device_uuid)} && uuid == device.driver_uuid) return;
  throw gl::Unavailable(fmt::format(
      "GL is on another device or driver than OpenCL: {} has the UUIDs {} and {}, and Vulkan's {} has {} and {}",
      gl::current_string(GL_RENDERER), fmt::join(devices, "+"), vulkan::to_string(uuid), device.name,
      vulkan::to_string(device.device_uuid), vulkan::to_string(device.driver_uuid)));
}

gl::Buffer buffer_in(const SharedAllocation& allocation) {
  gl::Buffer buffer(gl::Object(gl::Kind::buffer), allocation->content_size());
  const GLuint memory = import_for(buffer, allocation);
  buffer.bind();
  glBufferStorageMemEXT(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(buffer.size()), memory, 0);
  gl::check_errors("putting a buffer in imported memory with glBufferStorageMemEXT");
  return buffer;
}

gl::Texture texture_in(const SharedAllocation& allocation) {
  const bool is_linear = allocation->tiling() == vulkan::Tiling::linear;
  gl::Texture texture(gl::Object(gl::Kind::texture), allocation->shape());
  const GLuint memory = import_for(texture, allocation);
  if (is_linear) require_linear_tiling(allocation->shape());
  const GLenum binding = texture.target().binding();
  texture.bind();
  glTexParameteri(binding, GL_TEXTURE_TILING_EXT, is_linear ? GL_LINEAR_TILING_EXT : GL_OPTIMAL_TILING_EXT);
  gl::check_errors("setting GL_TEXTURE_TILING_EXT");

  const GLenum format = texture.format().internal_format;
  const auto [width, height, depth] = gl::GlSize(texture.extent());
  switch (texture.target().axes()) {
    case 1: glTexStorageMem1DEXT(binding, 1, format, width, memory, 0); break;
    case 2: glTexStorageMem2DEXT(binding, 1, format, width, height, memory, 0); break;
    default: glTexStorageMem3DEXT(binding, 1, format, width, height, depth, memory, 0);
  }
  texture.check_storage(fmt::format("putting a texture in {} bytes of imported memory with {} tiling",
                                    allocation->memory_size(), is_linear ? "linear" : "optimal"));
  texture.make_complete();
  return texture;
}

const vulkan::Allocation& allocation_of(const gl::Object& object) {
  const auto* memory = dynamic_cast<const MemoryObject*>(object.imported_memory());
  if (memory == nullptr) throw std::invalid_argument("the GL object is not in memory that Vulkan allocated");
  return memory->allocation();
}

}  // namespace clgl::external
