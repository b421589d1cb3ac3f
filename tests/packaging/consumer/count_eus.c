// Prints the EUs of the first Intel GPU on each API.

#include <stdio.h>
#include <stdlib.h>

#include <oclze/oclze.h>

// A library's last calls may fail in an exit handler, after the thread's own destructors.
static void fail(void) {
  if (oclze_ocl_eu_count(NULL, NULL) == OCLZE_SUCCESS || !*oclze_error_message()) abort();
}

int main(void) {
  fail();
  atexit(fail);
  cl_device_id ocl_device = NULL;
  ze_device_handle_t ze_device = NULL;
  size_t found = 0;
  uint32_t ocl_eus = 0;
  uint32_t ze_eus = 0;
  if (oclze_ocl_find_devices(OCLZE_DEVICE_GPU, OCLZE_VENDOR_INTEL, 1, &ocl_device, &found) ||
      oclze_ocl_eu_count(ocl_device, &ocl_eus) ||
      oclze_ze_find_devices(OCLZE_DEVICE_GPU, OCLZE_VENDOR_INTEL, 1, &ze_device, &found) ||
      oclze_ze_eu_count(ze_device, &ze_eus)) {
    fprintf(stderr, "%s\n", oclze_error_message());
    return 1;
  }
  printf("%u and %u EUs\n", (unsigned)ocl_eus, (unsigned)ze_eus);
  return 0;
}
