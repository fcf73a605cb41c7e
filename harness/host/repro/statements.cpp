#include "repro/statements.hpp"

#include <fmt/ranges.h>

#include "base/lists.hpp"
#include "khronos/signatures.hpp"
#include "khronos/values.hpp"
#include "repro/c_text.hpp"
#include "repro/helper_library.hpp"
#include "repro/kernel_source.hpp"

namespace clgl::repro {
namespace {

std::string demand_in_c(const Step& step) {
  if (step.demand == recording::Demand::any_error) return "status != CL_SUCCESS";
  std::vector<std::string> choices;
  for (const auto code : step.codes)
    choices.push_back("status == " + khronos::cl_value_name(khronos::error_code, code));
  return fmt::to_string(fmt::join(choices, " || "));
}

// The text of an argument that is a plain string literal.
std::string unquoted(const Expression* argument) {
  const auto* literal = argument != nullptr ? std::get_if<std::string>(&argument->pieces.at(0)) : nullptr;
  return literal != nullptr && literal->starts_with('"') ? literal->substr(1, literal->size() - 2) : "";
}

}  // namespace

Statements::Statements(const Program& program, std::set<Id> shared) : program_(program), shared_(std::move(shared)) {
  for (const auto& step : program.steps) {
    for (const Id id : program.written_in(step)) ++uses_[id];
  }
  fold_data_used_once();
  choose_names();
}

// Generated data that only other data is made of needs no name.
void Statements::fold_data_used_once() {
  constexpr std::size_t longest_folded = 40;
  std::map<Id, const Expression*> candidates;
  for (const auto& step : program_.steps) {
    if (step.kind != StepKind::data || !step.result) continue;
    bool is_generated = true;
    for (const Id id : used_by(step)) {
      is_generated = is_generated && program_[id].kind == VariableKind::value;
      const bool appears_once = uses_[id] == 1 && std::ranges::count(step.code.variables(), id) == 1;
      if (candidates.contains(id) && appears_once && !shared_.contains(id)) folded_[id] = candidates[id];
    }
    std::size_t length = 0;
    for (const auto& piece : step.code.pieces)
      length += piece.index() == 0 ? std::get<0>(piece).size() : longest_folded / 2;
    if (is_generated && length <= longest_folded) candidates[*step.result] = &step.code;
  }
}

void Statements::choose_names() {
  std::map<std::string, std::vector<Id>> by_stem;
  for (const auto& step : program_.steps) {
    for (const Id id : used_by(step)) {
      if (program_[id].kind == VariableKind::source) append_if_new(by_stem[program_[id].stem], id);
    }
    for (const Id id : defined_by(step)) {
      if (!folded_.contains(id) && (id != step.result || uses_.contains(id))) by_stem[program_[id].stem].push_back(id);
    }
  }
  for (const auto& [stem, ids] : by_stem) {
    const bool needs_numbers = ids.size() > 1 || is_a_helpers_name(stem);
    for (std::size_t i = 0; i < ids.size(); ++i)
      names_[ids[i]] = needs_numbers ? fmt::format("{}_{}", stem, i + 1) : stem;
  }
}

std::string Statements::text(const Expression& expression) const {
  std::string written;
  for (const auto& piece : expression.pieces) {
    const auto* id = std::get_if<Id>(&piece);
    if (id != nullptr && !folded_.contains(*id) && !names_.contains(*id))
      throw NotReproducible("it uses what a call gave that had not returned yet");
    written += id == nullptr           ? std::get<std::string>(piece)
               : folded_.contains(*id) ? text(*folded_.at(*id))
                                       : names_.at(*id);
  }
  return written;
}

std::string Statements::declaration(Id id) const {
  const std::string& type = program_[id].type;
  const std::size_t brackets = std::min(type.find('['), type.size());
  return fmt::format("{}{}{}{}", type.substr(0, brackets), type.ends_with('*') ? "" : " ", names_.at(id),
                     type.substr(brackets));
}

std::string Statements::assignment(Id id) const {
  return !names_.contains(id) ? "" : (shared_.contains(id) ? names_.at(id) : declaration(id)) + " = ";
}

std::string Statements::call(const Step& step) const {
  std::string lines;
  for (const Id output : step.outputs) {
    const std::string initial = text(program_[output].initial);
    if (shared_.contains(output) && (initial.empty() || initial == "0" || initial == "{0}" || initial == "NULL"))
      continue;
    lines += laid_out(initial.empty() ? declaration(output) + ';' : assignment(output) + initial + ';');
  }
  const std::string invocation =
      fmt::format("{}({})", step.by_address ? "BY_ADDRESS(" + step.function + ")" : step.function,
                  text(recording::joined(step.arguments)));
  const auto* signature = khronos::signature_of(step.function);
  const bool returns_the_code = signature != nullptr && signature->result == "cl_int";
  const bool is_checked = step.demand != recording::Demand::nothing;
  if (returns_the_code && step.codes == std::vector<std::int32_t>{0})
    return lines + laid_out("CL(" + invocation + ");");

  if (step.status && khronos::cl_value_name(khronos::error_code, *step.status).starts_with("0x") && is_checked &&
      !returns_the_code)
    lines += "  status = 1; /* no error code, in case the driver gives none */\n";
  const std::string receiver = step.result                      ? assignment(*step.result)
                               : returns_the_code && is_checked ? "status = "
                                                                : "";
  lines += laid_out(receiver + invocation + ';');
  return is_checked ? lines + laid_out("CHECK(" + demand_in_c(step) + ");") : lines;
}

std::string Statements::of(const Instruction& step) const {
  if (step.kind == StepKind::call) return call(step);
  if (step.kind == StepKind::check) return laid_out("CHECK(" + text(step.code) + ");");
  if (step.result && folded_.contains(*step.result)) return "";
  return laid_out((step.result ? assignment(*step.result) : "") + text(step.code) + ';');
}

std::string Statements::source(Id id) const {
  std::optional<Id> built;
  std::string options;
  std::set<std::string> kernels;
  for (const auto& step : program_.steps) {
    if (contains(used_by(step), id)) built = step.result;
    if (!built || !contains(used_by(step), *built)) continue;
    if (step.function == "clBuildProgram") options = unquoted(argument_named(step, "options"));
    if (step.function == "clCreateKernel") kernels.insert(unquoted(argument_named(step, "kernel_name")));
  }
  std::string literal;
  for (std::string line : lines_in_use(program_[id].text, options, kernels)) {
    // The padding before the backslash of a macro would only make the line long.
    if (line.ends_with(" \\")) line = line.substr(0, line.find_last_not_of(" \\") + 1) + " \\";
    literal += "\n    " + recording::c_string(line + '\n');
  }
  return fmt::format("\nstatic {} ={};\n", declaration(id), literal.empty() ? " \"\"" : literal);
}

std::string Statements::file_scope() const {
  std::string sources;
  std::string variables;
  for (const auto& [id, name] : names_) {
    if (program_[id].kind == VariableKind::source) {
      sources += source(id);
    } else if (shared_.contains(id)) {
      variables += fmt::format("static {};\n", declaration(id));
    }
  }
  return sources + (variables.empty() ? "" : '\n' + variables);
}

}  // namespace clgl::repro
