#include "ze/sysman/board.hpp"

namespace oclze::ze::sysman {
namespace {

PciSpeed speed_of(const Reading<zes_pci_speed_t>& speed) {
  return {unless_negative<std::uint32_t>(transform(speed, &zes_pci_speed_t::gen)),
          unless_negative<std::uint32_t>(transform(speed, &zes_pci_speed_t::width)),
          unless_negative<std::uint64_t>(transform(speed, &zes_pci_speed_t::maxBandwidth))};
}

}  // namespace

Board board(Query& query, zes_device_handle_t card) {
  using Properties = zes_device_properties_t;
  const auto properties = OCLZE_SYSMAN_INFO(query, Properties{ZES_STRUCTURE_TYPE_DEVICE_PROPERTIES},
                                            zesDeviceGetProperties, card);
  return {.number = text_of(properties, &Properties::boardNumber),
          .brand = text_of(properties, &Properties::brandName),
          .model = text_of(properties, &Properties::modelName),
          .vendor = text_of(properties, &Properties::vendorName),
          .serial_number = text_of(properties, &Properties::serialNumber),
          .kernel_driver_version = text_of(properties, &Properties::driverVersion)};
}

PciLink pci_link(Query& query, zes_device_handle_t card) {
  using Properties = zes_pci_properties_t;
  const auto properties = OCLZE_SYSMAN_INFO(query, Properties{ZES_STRUCTURE_TYPE_PCI_PROPERTIES},
                                            zesDevicePciGetProperties, card);
  const auto address = [](const Properties& known) {
    const auto& [domain, bus, slot, function] = known.address;
    return PciAddress{domain, bus, slot, function};
  };
  return {transform(properties, address), speed_of(transform(properties, &Properties::maxSpeed))};
}

PciSpeed current_pci_speed(Query& query, zes_device_handle_t card) {
  const auto state = OCLZE_SYSMAN_INFO(query, zes_pci_state_t{ZES_STRUCTURE_TYPE_PCI_STATE},
                                       zesDevicePciGetState, card);
  return speed_of(transform(state, &zes_pci_state_t::speed));
}

}  // namespace oclze::ze::sysman
