#include "trace/pen.hpp"

#include <atomic>
#include <cctype>

#include "notes/notes.hpp"

namespace clgl::trace {

int Pen::thread() {
  static std::atomic<int> threads{0};
  thread_local const int own = ++threads;
  return own;
}

Step Pen::new_step(StepKind kind, Expression code) {
  return {
      .kind = kind, .thread = thread(), .routine = std::string(notes::destination().routine), .code = std::move(code)};
}

Id Pen::compute(std::string type, std::string stem, Expression code) {
  Step step = new_step(StepKind::data, std::move(code));
  const Id variable = declare({VariableKind::value, std::move(type), std::move(stem)});
  step.result = variable;
  add(std::move(step));
  return variable;
}

Expression filled_in(std::string_view code, const std::function<Expression(const std::string&)>& meaning) {
  Expression filled;
  for (std::size_t sign = 0; (sign = code.find_first_of("$#")) != std::string_view::npos;) {
    std::size_t end = sign + 1;
    while (end < code.size() && (std::isalnum(static_cast<unsigned char>(code[end])) != 0 || code[end] == '_')) ++end;
    if (sign > 0) filled = filled + std::string(code.substr(0, sign));
    filled = filled + meaning(std::string(code.substr(sign, end - sign)));
    code.remove_prefix(end);
  }
  return filled + std::string(code);
}

Expression filled_in(std::string_view code, const std::vector<Expression>& operands) {
  return filled_in(code, [&](const std::string& word) { return operands.at(word.at(1) - '0'); });
}

}  // namespace clgl::trace
