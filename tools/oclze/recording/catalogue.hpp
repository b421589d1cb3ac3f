#pragma once

#include <map>
#include <tuple>

#include "recording/variant.hpp"
#include "recording/walk.hpp"

namespace oclze::recording {

/// Gathers a recording's devices and variants. Their ids and labels depend on each other, and so
/// are set only by `finish`.
class Catalogue final : public Listener {
 public:
  void begin_process(const trace::Process& process) override { host_ = process.host; }
  trace::CommandSink sink_for(const trace::Site& site) override;

  /// These take a site of the process that is being read. They give null for a site without a
  /// device, and for one that is no kernel.
  const Device* device_of(const trace::Site& site);
  std::shared_ptr<const Variant> variant_of(const trace::Site& site);

  void finish();
  std::vector<Device> devices() const;

 private:
  std::string host_;
  /// Devices go by their name, host and place.
  std::map<std::tuple<std::string, std::string, trace::DevicePlace>, Device> devices_;
  /// Variants go by their name, and then by their program and device.
  std::map<std::string, std::map<std::pair<std::uint64_t, const Device*>, std::shared_ptr<Variant>>>
      variants_;
};

}  // namespace oclze::recording
