#pragma once

#include "trace/answers.hpp"
#include "trace/mappings.hpp"

namespace clgl::trace {

// Puts the arguments and the result of each call into C.
class Operands {
 public:
  explicit Operands(Pen& writer)
      : handles(writer), answers(writer, handles), data(writer), mappings(writer, data), pen_(writer) {}

  // What remains to be done for a call once it has returned.
  using Sequels = std::vector<std::function<void()>>;

  // Fills in the step's arguments and outputs.
  Sequels before(const Invocation& call, Step& step);
  // Fills in its result and its status.
  void after(const Invocation& call, Step& step, Value result);

  Handles handles;
  Answers answers;
  HostData data;
  Mappings mappings;
  int callbacks_set = 0;
  // So that a program asks for a GPU only where its device is one.
  std::int64_t own_device_type = 0;
  // A call has been given other data than in the test, so that no data that follows can be checked.
  bool has_lost_data = false;

 private:
  Expression argument(const Invocation& call, std::size_t index, Step& step, Sequels& sequels);
  Expression input(const Invocation& call, std::size_t index);
  Expression output(const Invocation& call, std::size_t index, Step& step, Sequels& sequels);
  Expression host_memory(const Invocation& call, std::size_t index, Step& step, Sequels& sequels);
  Expression properties(const std::intptr_t* list);
  Expression memory_properties(const std::intptr_t* list) const;
  // The variable that has the descriptor and the size of its memory.
  Expression exported(std::int64_t descriptor) const;
  Expression source(const Invocation& call, std::size_t index);

  Pen& pen_;
};

}  // namespace clgl::trace
