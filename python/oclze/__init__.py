"""Devices, named ranges, recordings and captures of OpenCL and Level Zero programs."""

from ._capture import Buffer, Capture
from ._devices import Device, devices
from ._library import Error
from ._ranges import range
from ._recording import Recording, Row

__all__ = ["Buffer", "Capture", "Device", "Error", "Recording", "Row", "devices", "range"]
