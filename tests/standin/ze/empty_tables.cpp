// The loader refuses a driver that lacks any of these, but takes an empty table.

#define STANDIN_EMPTY_TABLE(getter)                                                                \
  extern "C" __attribute__((visibility("default"))) int getter(int /*version*/, void* /*table*/) { \
    return 0;                                                                                      \
  }

STANDIN_EMPTY_TABLE(zeGetPhysicalMemProcAddrTable)
STANDIN_EMPTY_TABLE(zeGetVirtualMemProcAddrTable)
STANDIN_EMPTY_TABLE(zetGetDeviceProcAddrTable)
STANDIN_EMPTY_TABLE(zetGetModuleProcAddrTable)
STANDIN_EMPTY_TABLE(zetGetKernelProcAddrTable)
STANDIN_EMPTY_TABLE(zetGetMetricStreamerProcAddrTable)
STANDIN_EMPTY_TABLE(zetGetTracerExpProcAddrTable)
STANDIN_EMPTY_TABLE(zetGetDebugProcAddrTable)
STANDIN_EMPTY_TABLE(zesGetSchedulerProcAddrTable)
STANDIN_EMPTY_TABLE(zesGetPerformanceFactorProcAddrTable)
STANDIN_EMPTY_TABLE(zesGetStandbyProcAddrTable)
STANDIN_EMPTY_TABLE(zesGetPsuProcAddrTable)
STANDIN_EMPTY_TABLE(zesGetLedProcAddrTable)
STANDIN_EMPTY_TABLE(zesGetRasProcAddrTable)
STANDIN_EMPTY_TABLE(zesGetDiagnosticsProcAddrTable)
