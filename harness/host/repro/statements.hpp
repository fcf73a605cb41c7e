#pragma once

#include <map>
#include <set>

#include "repro/program.hpp"

namespace clgl::repro {

// Names a program's variables, and writes its steps as C.
class Statements {
 public:
  // The shared variables are those that more than one C function uses.
  Statements(const Program& program, std::set<Id> shared);

  // Whole lines, which may be none.
  std::string of(const Instruction& step) const;
  // The sources of kernels and shaders, and the shared variables.
  std::string file_scope() const;

 private:
  void fold_data_used_once();
  void choose_names();
  std::string text(const Expression& expression) const;
  std::string declaration(Id id) const;
  // "cl_mem buffer = ", or without the type if it is shared.
  std::string assignment(Id id) const;
  std::string call(const Step& step) const;
  std::string source(Id id) const;

  const Program& program_;
  std::set<Id> shared_;
  std::map<Id, int> uses_;
  std::map<Id, const Expression*> folded_;  // written where it is used
  std::map<Id, std::string> names_;
};

}  // namespace clgl::repro
