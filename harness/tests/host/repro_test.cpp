#include <gmock/gmock.h>

#include "repro/c_text.hpp"
#include "repro/edits.hpp"
#include "repro/kernel_source.hpp"
#include "repro/tidying.hpp"

namespace clgl::repro::parts {

using namespace testing;

TEST(CString, HoldsAnyBytes) {
  EXPECT_EQ(recording::c_string("a\"\\\n?\?/\x01"
                                "7\xff"),
            R"("a\"\\\n?\?/\0017\377")");
}

TEST(CommentSafe, CannotEndOrBeginAComment) { EXPECT_EQ(comment_safe("*/*?\?/\n\xff"), R"(* / *? ?/ \xff)"); }

TEST(IdentifiersIn, LeaveCommentsAndLiteralsOut) {
  EXPECT_THAT(identifiers_in(R"(f("a\"b", /* c */ g))"), ElementsAre("f", "g"));
}

TEST(LaidOut, NeverBreaksALiteral) {
  const std::string literal = '"' + std::string(100, 'x') + ", " + std::string(100, 'y') + '"';
  EXPECT_EQ(laid_out("f(" + literal + ", 1);"), "  f(" + literal + ",\n      1);\n");
}

TEST(LinesInUse, AreThoseOfTheNamedKernel) {
  const std::string source = R"(// A comment.
#if AXES == 1
#define AT 1
#else
#define AT 2
#endif
#define UNUSED 0
#define READ(type) \
  kernel void read_##type() { AT; }
READ(int)
READ(float)
kernel void other() {
  UNUSED;
})";
  EXPECT_THAT(
      lines_in_use(source, "-DAXES=2", {"read_float"}),
      ElementsAre("#define AT 2", "#define READ(type) \\", "  kernel void read_##type() { AT; }", "READ(float)"));
}

TEST(LinesInUse, KeepConditionsThatOnlyTheCompilerCanDecide) {
  EXPECT_THAT(lines_in_use("#ifdef cl_khr_fp16\nhalf h;\n#endif", "", {}), SizeIs(3));
}

// A GL buffer that is shared, and a last call that crashes.
struct Shortening : Test {
  Id variable(VariableKind kind, const std::string& type) {
    recorded.variables.push_back({kind, type, "name"});
    return Id{recorded.variables.size() - 1};
  }

  std::size_t add(Step step) {
    program.steps.push_back({std::move(step), program.steps.size()});
    return program.steps.size() - 1;
  }

  std::size_t wrap(Id memory) {
    return add({.function = "clCreateFromGLBuffer", .arguments = {"NULL", "0", name, "NULL"}, .result = memory});
  }

  std::size_t give_storage() {
    return add({.function = "glBufferData", .arguments = {"0", "4", "NULL", "0"}, .bound = {name}});
  }

  bool can_drop(std::size_t step) const { return edited(program, {step}).steps.size() < program.steps.size(); }

  void SetUp() override {
    add({.function = "glGenBuffers", .arguments = {"1", name}, .outputs = {name}});
    give_storage();
  }

  recording::Recording recorded;
  Program program{.recording = &recorded, .symptom = Symptom::crash, .fails_in_last_step = true};
  Id name = variable(VariableKind::object, "GLuint");
  Id first = variable(VariableKind::object, "cl_mem");
  Id second = variable(VariableKind::object, "cl_mem");
};

TEST_F(Shortening, KeepsTheWaitBeforeOpenClLooks) {
  const auto early = add({.function = "glFinish"});
  give_storage();
  const auto late = add({.function = "glFinish"});
  wrap(first);
  EXPECT_TRUE(can_drop(early));
  EXPECT_FALSE(can_drop(late));
}

TEST_F(Shortening, KeepsAFenceThatIsWaitedFor) {
  const Id fence = variable(VariableKind::object, "GLsync");
  const auto made = add({.function = "glFenceSync", .arguments = {"0", "0"}, .result = fence});
  add({.function = "glClientWaitSync", .arguments = {fence, "0", "1000"}});
  wrap(first);
  EXPECT_FALSE(can_drop(made));
}

TEST_F(Shortening, KeepsTheReleaseBeforeGlChangesTheStorage) {
  const auto wrapped = wrap(first);
  const auto released = add({.function = "clReleaseMemObject", .arguments = {first}});
  give_storage();
  wrap(second);
  EXPECT_FALSE(can_drop(released));
  EXPECT_TRUE(can_drop(wrapped));
}

TEST_F(Shortening, LeavesAWaitWhereABlockingReadWas) {
  wrap(first);
  add({.function = "clEnqueueAcquireGLObjects", .arguments = {"queue", "1", first, "0", "NULL", "NULL"}, .status = 0});
  const Id seen = variable(VariableKind::value, "Bytes");
  add({.function = "clEnqueueReadBuffer",
       .arguments = {"queue", first, "CL_TRUE", "0", "4", seen, "0", "NULL", "NULL"},
       .outputs = {seen},
       .status = 0});
  wrap(second);
  const auto steps = without_passed_checks(program).steps;
  ASSERT_EQ(steps.size(), program.steps.size());
  EXPECT_EQ(steps[steps.size() - 2].function, "clFinish");
}

}  // namespace clgl::repro::parts
