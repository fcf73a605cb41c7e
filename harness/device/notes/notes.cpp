#include "notes/notes.hpp"

#include <utility>

namespace clgl::notes {
namespace {

thread_local Destination own_destination;

}  // namespace

Listener* listener = nullptr;

const Destination& destination() { return own_destination; }

Diverted::Diverted(Destination to) : before_(std::exchange(own_destination, to)) {}

Diverted::~Diverted() { own_destination = before_; }

}  // namespace clgl::notes
