#include "standin/ze/driver.hpp"

namespace standin::ze {

std::recursive_mutex& mutex() {
  static std::recursive_mutex instance;
  return instance;
}

// Never destroyed, because programs call a driver from their exit handlers.

Script& script() {
  static auto* const instance = new Script();
  return *instance;
}

Observations& observations() {
  static auto* const instance = new Observations();
  return *instance;
}

const Observations& observed() { return observations(); }

void reset() {
  script() = {};
  Observations fresh;
  fresh.objects = observations().objects;
  observations() = fresh;
  remove_added_devices();
}

bool must_fail(const char* call) {
  if (++observations().calls != script().failing_call) return false;
  observations().failed_call = call;
  return true;
}

void expect(bool allowed, const char* breach) {
  if (!allowed) observations().violations.emplace_back(breach);
}

Object::Object(Object* made_from) : parent(made_from) {
  ++observations().objects;
  if (parent != nullptr) ++parent->children;
}

Object::~Object() {
  --observations().objects;
  if (parent != nullptr) --parent->children;
}

}  // namespace standin::ze
