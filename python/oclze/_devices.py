"""The devices of both APIs."""

import ctypes
from dataclasses import dataclass, fields
from typing import Any, Dict, List, Optional, Tuple

from ._library import check, library

TYPES = ("gpu", "cpu", "accelerator", "other")
ANY_TYPE, ANY_VENDOR = 4, 1
UNKNOWN = -1


@dataclass(frozen=True)
class Device:
    """The names are those of `oclze devices --json`. What the driver does not give is None."""

    api: str
    name: str
    platform: str
    type: str
    driver_version: Optional[str]
    architecture: Optional[str]
    ip_version: Optional[str]
    pci_address: Optional[str]
    vendor_id: int
    device_id: Optional[int]
    intel: bool
    simulated: bool
    eu_count: Optional[int]
    eus_per_core: Optional[int]
    threads_per_eu: Optional[int]
    max_group_size: Optional[int]
    sub_group_sizes: Optional[Tuple[int, ...]]
    global_memory_bytes: Optional[int]
    max_allocation_bytes: Optional[int]
    local_memory_bytes: Optional[int]
    cache_bytes: Optional[int]
    systolic: Optional[bool]
    large_registers: Optional[bool]
    integrated: Optional[bool]
    fp16: Optional[bool]
    fp64: Optional[bool]
    bfloat16: Optional[bool]


def members(kind: Any, names: str) -> List[Tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class DeviceInfo(ctypes.Structure):
    """Is oclze_device_info."""

    _fields_ = [
        *members(ctypes.c_char * 256, "name platform driver_version"),
        ("architecture", ctypes.c_char * 32),
        ("type", ctypes.c_int),
        ("vendor_id", ctypes.c_uint32),
        *members(ctypes.c_int, "intel simulated"),
        *members(ctypes.c_int64, "device_id eu_count eus_per_core threads_per_eu"),
        *members(ctypes.c_int64, "threads_per_eu_with_large_registers max_group_size"),
        ("sub_group_sizes", ctypes.c_uint32 * 8),
        *members(ctypes.c_int64, "global_memory_bytes max_allocation_bytes local_memory_bytes"),
        *members(ctypes.c_int64, "local_memory_per_core_bytes cache_bytes cache_line_bytes"),
        *members(ctypes.c_int, "systolic large_registers integrated fp16 fp64 bfloat16"),
        ("atomics", ctypes.c_int * 7),
        ("usm", ctypes.c_int * 4),
        *members(ctypes.c_char * 16, "ip_version pci_address"),
        ("reserved", ctypes.c_int64 * 32),
    ]


def device_of(api: str, info: DeviceInfo) -> Device:
    facts: Dict[str, Any] = {
        "api": api,
        "type": TYPES[info.type],
        "sub_group_sizes": tuple(filter(None, info.sub_group_sizes)) or None,
    }
    for field in fields(Device):
        if field.name in facts:
            continue
        value = getattr(info, field.name)
        if isinstance(value, bytes):
            facts[field.name] = value.decode(errors="replace") if value or field.type is str else None
        elif value == UNKNOWN:
            facts[field.name] = None
        else:
            facts[field.name] = bool(value) if field.type in (bool, Optional[bool]) else value
    return Device(**facts)


def devices_of(api: str, prefix: str) -> List[Device]:
    find = getattr(library(), f"oclze_{prefix}_find_devices")
    count = ctypes.c_size_t()
    check(find(ANY_TYPE, ANY_VENDOR, ctypes.c_size_t(0), None, ctypes.byref(count)))
    handles = (ctypes.c_void_p * count.value)()
    check(find(ANY_TYPE, ANY_VENDOR, ctypes.c_size_t(len(handles)), handles, ctypes.byref(count)))
    found = []
    for handle in handles[: count.value]:
        info = DeviceInfo()
        check(getattr(library(), f"oclze_{prefix}_device_info")(ctypes.c_void_p(handle), ctypes.byref(info)))
        found.append(device_of(api, info))
    return found


def devices() -> List[Device]:
    """Lists every vendor's devices, in the order of `oclze devices`. An API without a driver has none."""
    return devices_of("opencl", "ocl") + devices_of("level-zero", "ze")
