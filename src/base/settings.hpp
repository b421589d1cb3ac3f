#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <oclze/result.hpp>

namespace oclze {

/// An environment variable that the library reads.
struct Setting {
  const char* name;
  std::string_view fallback;
  std::string_view help;
};

namespace setting {

inline constexpr Setting jit_dump{"OCLZE_JIT_DUMP", "0",
                                  "Dump every build: input, options, log, binary and ISA."};
inline constexpr Setting dump_dir{"OCLZE_DUMP_DIR", "./oclze-dump", "The folder for that dump."};
inline constexpr Setting onednn_jit_dump{
    "ONEDNN_JIT_DUMP", "0", "Write each kernel's ISA to the working folder, as oneDNN does."};
inline constexpr Setting dnnl_jit_dump{"DNNL_JIT_DUMP", "0",
                                       "The same, if ONEDNN_JIT_DUMP is not set."};

inline constexpr Setting cache{"OCLZE_CACHE", "0", "Keep built programs on disk, and reuse them."};
inline constexpr Setting cache_dir{"OCLZE_CACHE_DIR", "~/.cache/oclze",
                                   "The folder for them. The default follows XDG_CACHE_HOME."};
inline constexpr Setting cache_max_size{"OCLZE_CACHE_MAX_SIZE", "1G",
                                        "Beyond this size, the least recently used are removed."};
inline constexpr Setting cache_slow_fill{
    "OCLZE_CACHE_SLOW_FILL", "0",
    "Keep them even where that slows a first build down, as on PoCL."};

inline constexpr Setting record_dir{"OCLZE_RECORD_DIR", "./oclze-recording",
                                    "The folder that the layers record to."};
inline constexpr Setting record_dump{"OCLZE_RECORD_DUMP", "0",
                                     "Dump every build into the recording."};
inline constexpr Setting record_calls{"OCLZE_RECORD_HOST_CALLS", "0",
                                      "Time the API calls on the host too."};
inline constexpr Setting record_log{"OCLZE_RECORD_LOG_CALLS", "0",
                                    "Log each call with its arguments and its status."};
inline constexpr Setting record_callers{"OCLZE_RECORD_CALLERS", "0",
                                        "Record the host's functions that launch each kernel."};
inline constexpr Setting record_capture{
    "OCLZE_RECORD_CAPTURE", "",
    "Capture these launches, each as GLOB or GLOB@N, separated by semicolons."};
inline constexpr Setting record_apply{"OCLZE_RECORD_APPLY", "", "Apply this tuning file."};
inline constexpr Setting record_replace{
    "OCLZE_RECORD_REPLACE", "",
    "Replace these kernels, each as KERNEL=FILE, separated by semicolons."};
inline constexpr Setting record_add_options{"OCLZE_RECORD_ADD_OPTIONS", "",
                                            "Add these options to every build."};
inline constexpr Setting record_cache{"OCLZE_RECORD_CACHE", "0",
                                      "Give the program's builds the program cache."};
inline constexpr Setting record_metrics{"OCLZE_RECORD_METRICS", "",
                                        "Measure these Level Zero metrics, separated by commas."};
inline constexpr Setting record_layer{
    "OCLZE_RECORD_LAYER", "", "The path of the layer, to which the library sends its ranges."};
inline constexpr Setting record_include{
    "OCLZE_RECORD_INCLUDE", "*",
    "Record only kernels that match one of these globs, separated by semicolons."};
inline constexpr Setting record_exclude{"OCLZE_RECORD_EXCLUDE", "",
                                        "Leave out kernels that match one of these."};
inline constexpr Setting record_paused{"OCLZE_RECORD_PAUSED", "0",
                                       "Record no commands until oclze resume."};

inline constexpr Setting record_sample{
    "OCLZE_RECORD_SAMPLE", "1",
    "Time about one launch in this many, or with auto as many as cost little."};
inline constexpr Setting record_max_size{
    "OCLZE_RECORD_MAX_SIZE", "100T",
    "Keep the recording below this size; then only count commands."};

// How `oclze run` speaks to its layers. These are not for users.
inline constexpr const char* record_session = "OCLZE_RECORD_SESSION";
inline constexpr const char* record_link = "OCLZE_RECORD_LINK";
inline constexpr const char* record_token = "OCLZE_RECORD_TOKEN";
inline constexpr const char* platform_order = "OCLZE_PLATFORM_ORDER";

/// `oclze --help` prints this table, and a test holds the manual to it.
inline constexpr std::array all{
    jit_dump,        dump_dir,       onednn_jit_dump, dnnl_jit_dump,      cache,
    cache_dir,       cache_max_size, cache_slow_fill, record_dir,         record_dump,
    record_calls,    record_include, record_exclude,  record_paused,      record_sample,
    record_max_size, record_log,     record_callers,  record_metrics,     record_layer,
    record_capture,  record_apply,   record_replace,  record_add_options, record_cache};

}  // namespace setting

/// A variable's value without surrounding white space. An empty one counts as not set.
std::optional<std::string> read_environment(const char* name);

/// Takes true/false, on/off and yes/no in any case, and integers, of which all but zero mean on.
std::optional<bool> parse_switch(std::string_view text);

/// A whole number from 1 to 2^32 - 1, in decimal digits.
std::optional<std::uint32_t> parse_count(std::string_view text);

/// At least one byte, as in "4096", "500M", "1.5 GiB" or "2gb". K, M, G and T count in 1,024s, and
/// so do KiB and the like; KB and the like count in 1,000s.
std::optional<std::uint64_t> parse_size(std::string_view text);

/// No shell expands the tilde of a value in a container's or a service's file, or after an `=`.
/// Empty if that needs HOME, and there is none.
std::optional<std::string> expand_home(const std::string& path);

std::string read_text(const Setting& setting);
std::string read_path(const Setting& setting);

/// A value that is no count warns once, and means the fallback.
std::uint32_t read_sample(const Setting& setting);
/// Takes a count, or "auto" for `sample_auto`.
std::optional<std::uint32_t> parse_sample(std::string_view text);
std::string sample_text(std::uint32_t sample);

/// A value that is no size warns once, and means the fallback.
std::uint64_t read_size(const Setting& setting);

/// Empty if the variable is not set. A value that is no switch warns once, and means off.
std::optional<bool> read_switch(const Setting& setting);

/// Says whether a variable that a caller has named is on. Refuses a name that no variable has.
Result<bool> read_own_switch(std::string_view name);

}  // namespace oclze
