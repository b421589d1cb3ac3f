#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <oclze/discovery.hpp>
#include <oclze/launch_shape.hpp>
#include <oclze/recipe.hpp>

/// One captured launch, the same for both APIs. docs/formats/capture.md describes its folder.
namespace oclze::capture {

/// The contents of one of a capture's files.
struct Blob {
  /// Is empty until the file is loaded, and for memory while it is being written.
  std::string bytes;
  /// The path below the capture's folder.
  std::string file;
  std::uint64_t size = 0;
  std::string hash;
};

struct Header {
  /// The path by which a source includes it.
  std::string name;
  Blob text;
};

/// One input of a build.
struct Unit {
  InputKind kind{};
  Blob code;
  std::string options;
  std::vector<Header> headers;
  SpecializationConstants constants;
};

struct Program {
  std::vector<Unit> units;
  /// Is set if the units are compiled and then linked.
  std::optional<std::string> link_options;
};

enum class MemoryKind { buffer, host_buffer, image, svm, device_usm, host_usm, shared_usm };

/// An image's shape and format, in OpenCL's constants for both APIs. Its pixels have no padding.
struct Image {
  std::uint32_t type = 0;
  std::uint32_t channel_order = 0;
  std::uint32_t channel_type = 0;
  /// An array's layers are along its last axis.
  std::array<std::uint64_t, 3> size{1, 1, 1};
};

struct Memory {
  MemoryKind kind{};
  std::uint64_t size = 0;
  /// Where SVM or USM was in the program, or else 0.
  std::uint64_t address = 0;
  std::optional<Image> image;
  std::optional<Blob> before;
  std::optional<Blob> after;
};

/// A sampler, in OpenCL's constants for both APIs.
struct Sampler {
  bool normalized = false;
  std::uint32_t addressing = 0;
  std::uint32_t filter = 0;
};

struct Argument {
  /// `null` is a pointer's size with no value. That is also how 8 bytes of local memory are passed.
  enum class Kind { value, local, null, memory, sampler, missing };

  Kind kind = Kind::missing;
  /// As the kernel declares them, if that is known.
  std::optional<std::string> name;
  std::optional<std::string> type;
  /// What the program passed. For memory, that is a handle or an address.
  Bytes bytes;
  /// The bytes of local memory, or those that a memory argument spans.
  std::uint64_t size = 0;
  /// A memory argument's position in the launch's `memory`, and where in that it starts.
  std::size_t memory = 0;
  std::uint64_t offset = 0;
  Sampler sampler;
};

struct Device {
  Api api{};
  std::string name;
  std::string platform;
  std::uint32_t vendor_id = 0;
  std::optional<std::string> driver_version;
  /// The product that Intel's driver posed as, if nothing executed.
  std::optional<std::string> simulated;
};

struct Launch {
  /// The name as the driver has it.
  std::string kernel;
  /// Counts the launches of this variant in its process, from 1.
  std::uint64_t number = 1;
  /// Hashes the program's input, as a recording does.
  std::uint64_t input = 0;
  Device device;
  Program program;
  LaunchShape shape{1};
  std::array<std::uint64_t, 3> offset{};
  bool is_cooperative = false;
  std::vector<Argument> arguments;
  std::vector<Memory> memory;
  std::optional<std::uint64_t> duration_ns;
  /// Says what the capture could not hold, a sentence each.
  std::vector<std::string> missing;

  /// Says whether there is all that is needed to launch it again.
  bool has_inputs() const;
  bool has_outputs() const;
};

/// Gives "argument 2 (out)", or without a name "argument 2".
std::string argument_label(const std::vector<Argument>& arguments, std::size_t index);

}  // namespace oclze::capture
