#include "watched_session.hpp"

#include <algorithm>
#include <map>

#include "findings/folder.hpp"
#include "findings/variables.hpp"

namespace clgl::reference::tests {
namespace {

std::map<std::string, std::uint64_t> counts_by_id() {
  static const findings::Folder folder(std::getenv(CLGL_CHECK_FOLDER));
  std::map<std::string, std::uint64_t> counts;
  for (const findings::Record& record : folder.records()) counts[record.id] += record.count;
  return counts;
}

GLuint point_program() {
  const std::string head = current_gl.es ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n";
  const std::pair<GLenum, std::string> stages[] = {
      {GL_VERTEX_SHADER,
       head + "layout(location = 0) in vec4 at; void main() { gl_Position = at; gl_PointSize = 1.0; }"},
      {GL_FRAGMENT_SHADER,
       head + "uniform sampler2D image; out vec4 colour; void main() { colour = texture(image, vec2(0)); }"}};
  const GLuint program = glCreateProgram();
  for (const auto& [stage, source] : stages) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  return program;
}

}  // namespace

void Watched::SetUp() {
  ASSERT_NE(std::getenv(CLGL_CHECK_FOLDER), nullptr) << "run this under clgl exec or clgl check";
  Session::SetUp();
}

void Watched::TearDown() {
  EXPECT_TRUE(IsSkipped() || (tripped_ && passed_)) << "a test needs a mistake and a near miss";
  passes([&] {
    for (const Action& clean_up : clean_ups_) clean_up();
    Session::TearDown();
  });
}

std::set<std::string> Watched::ids_named_by(const Action& action) {
  auto before = counts_by_id();
  action();
  std::set<std::string> ids;
  for (const auto& [id, count] : counts_by_id()) {
    if (count > before[id]) ids.insert(id);
  }
  return ids;
}

void Watched::trips(const Action& action) {
  std::string id = testing::UnitTest::GetInstance()->current_test_info()->name();
  std::ranges::replace(id, '_', '-');
  EXPECT_EQ(ids_named_by(action), std::set{id});
  tripped_ = true;
}

void Watched::passes(const Action& action) {
  EXPECT_EQ(ids_named_by(action), std::set<std::string>{});
  passed_ = true;
}

GLuint Watched::make_texture(GLenum format, GLsizei levels) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexStorage2D(GL_TEXTURE_2D, levels, format, 4, 4);
  return texture;
}

cl_mem Watched::share_texture(GLuint texture, cl_mem_flags flags, GLint level, GLenum target) {
  return keep(clCreateFromGLTexture(context, flags, target, level, texture, nullptr));
}

void Watched::take_turn(cl_mem memory, const Action& meanwhile) const {
  glFinish();
  acquire(memory);
  clFinish(queue);
  meanwhile();
  release(memory);
  clFinish(queue);
}

void Watched::fill(cl_command_queue on, cl_mem buffer, const std::vector<cl_event>& waits, cl_event* event) {
  const cl_int zero = 0;
  clEnqueueFillBuffer(on, buffer, &zero, sizeof zero, 0, sizeof zero, waits.size(),
                      waits.empty() ? nullptr : waits.data(), event);
}

cl_kernel Watched::kernel_from(const std::string& source) {
  const char* text = source.c_str();
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "-DOWN", nullptr, nullptr), CL_SUCCESS);
  char options[64] = "";
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_OPTIONS, sizeof options, options, nullptr);
  EXPECT_STREQ(options, "-DOWN");
  cl_kernel kernel = nullptr;
  EXPECT_EQ(clCreateKernelsInProgram(program, 1, &kernel, nullptr), CL_SUCCESS);
  clReleaseProgram(program);
  clean_ups_.emplace_back([kernel] { clReleaseKernel(kernel); });
  return kernel;
}

cl_command_queue Watched::new_queue(cl_command_queue_properties properties) {
  cl_command_queue made = clCreateCommandQueue(context, device, properties, nullptr);
  clean_ups_.emplace_back([made] {
    clFinish(made);
    clReleaseCommandQueue(made);
  });
  return made;
}

void Watched::draw(GLuint vertices, GLuint sampled, GLuint target) {
  constexpr GLint unit = 2;
  static const GLuint program = point_program();
  GLuint array = 0;
  GLuint framebuffer = 0;
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  glBindBuffer(GL_ARRAY_BUFFER, vertices);
  glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(0);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target, 0);
  glUseProgram(program);
  glUniform1i(glGetUniformLocation(program, "image"), unit);
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, sampled);
  glActiveTexture(GL_TEXTURE0);
  glDrawArrays(GL_POINTS, 0, 1);

  GLint active = 0;
  glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
  EXPECT_EQ(active, GL_TEXTURE0);
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteVertexArrays(1, &array);
}

void Watched::in_another_context(bool shares, const Action& action) {
  const cl_context_properties other = current_gl.make_context(shares ? current_gl.context : 0);
  current_gl.make_current(other);
  action();
  current_gl.make_current(current_gl.context);
  current_gl.destroy_context(other);
}

}  // namespace clgl::reference::tests
