#pragma once

// The layer is a fixed chain of features. Each one's `add_to` keeps a copy of the table as its own
// `next`, and then puts its hooks in the table. A hook forwards the program's call to `next`, so
// features share a call without knowing of each other. A feature that is off changes no slot.

#include "layers/ocl/functions.hpp"

namespace oclze::ocl_layer {

/// The layer or loader below the chain. Features make their own queries here, unseen by the others.
extern Dispatch driver;

/// Gives the driver's table, with this one's hooks in front of it.
Dispatch dispatch_of(const Table& table);

/// Times every call on the host.
namespace host_calls {
void add_to(Table& table);
}

/// Gives the program the chain's address for a function that it looks up by name.
namespace lookup {
void add_to(Table& table);
}

/// Accounts for the time of every call, and counts those that fail.
namespace calls {
void add_to(Table& table);
}

/// Logs every call with its arguments.
namespace call_log {
void add_to(Table& table);
}

/// Follows the memory that the program makes and releases.
namespace memory {
void add_to(Table& table);
}

/// Keeps the order of platforms that the program's own loader would give.
namespace platform_order {
void add_to(Table& table);
}

/// Changes the launches that a tuning file or a replacement names.
namespace rules {
void add_to(Table& table);
}

/// Adds options to every build.
namespace added_options {
void add_to(Table& table);
}

/// Loads builds from the program cache, and stores them there.
namespace caching {
void add_to(Table& table);
}

/// Dumps each build into the recording.
namespace dumping {
void add_to(Table& table);
}

/// Captures the launches that were asked for.
namespace capturing {
void add_to(Table& table);
}

/// Follows the arguments of kernels, if another feature needs them.
namespace kernel_states {
void add_to(Table& table);
}

/// Follows what each program is built from.
namespace inputs {
void add_to(Table& table);
}

/// Records and times builds and commands.
namespace timing {
void add_to(Table& table);
}

}  // namespace oclze::ocl_layer
