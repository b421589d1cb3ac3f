#pragma once

#include <sys/types.h>

#include <map>
#include <string>

namespace oclze::run {

struct Child {
  std::string name;
  /// A child that has ended stays listed until it is waited for.
  bool has_ended = false;
};

/// Lists this process's children by their ids, including those that it has adopted.
std::map<pid_t, Child> list_children();

}  // namespace oclze::run
