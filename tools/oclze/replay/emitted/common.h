// The helpers that do not depend on the API. main.c defines MEMORIES and UNITS.

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum UnitKind { SOURCE, SPIRV, BINARY };
enum MemoryKind { BUFFER, HOST_BUFFER, IMAGE, SVM, DEVICE_USM, HOST_USM, SHARED_USM };

typedef struct {
  enum UnitKind kind;
  char* code;
  size_t size;
  const char* options;
  uint32_t constant_count;
  uint32_t* constant_ids;
  uint32_t* constant_sizes;
  uint64_t* constant_values;
} Unit;

Unit units[UNITS];
uint32_t unit_count;

struct {
  enum MemoryKind kind;
  size_t size;
  // An allocation has an address, and a buffer or an image has a handle.
  char* address;
  void* handle;
  size_t extent[3];
} memories[MEMORIES];

int differences;

// Each API's file defines this. It copies a memory's contents to the device, or from it.
void transfer(size_t memory, char* host, int to_device);

void fail(const char* what, long code) {
  fprintf(stderr, "%s failed: %ld\n", what, code);
  exit(2);
}

#define CHECK(call)                   \
  do {                                \
    const long code = (long)(call);   \
    if (code != 0) fail(#call, code); \
  } while (0)

void enter_folder_of(char* program) {
  char* slash = strrchr(program, '/');
  if (slash == NULL || access("main.c", F_OK) == 0) return;
  *slash = 0;
  CHECK(chdir(program));
}

char* load(const char* name, size_t* size) {
  FILE* file = fopen(name, "rb");
  if (file == NULL || fseek(file, 0, SEEK_END) != 0) fail(name, 0);
  *size = (size_t)ftell(file);
  rewind(file);
  char* bytes = calloc(*size + 1, 1);
  if (bytes == NULL || fread(bytes, 1, *size, file) != *size) fail(name, 0);
  fclose(file);
  return bytes;
}

void add_unit(enum UnitKind kind, const char* file, const char* options) {
  Unit* unit = &units[unit_count++];
  unit->kind = kind;
  unit->code = load(file, &unit->size);
  unit->options = options;
}

void add_constant(uint32_t id, uint32_t size, uint64_t value) {
  Unit* unit = &units[unit_count - 1];
  const uint32_t last = unit->constant_count++;
  unit->constant_ids = realloc(unit->constant_ids, (last + 1) * sizeof id);
  unit->constant_sizes = realloc(unit->constant_sizes, (last + 1) * sizeof size);
  unit->constant_values = realloc(unit->constant_values, (last + 1) * sizeof value);
  unit->constant_ids[last] = id;
  unit->constant_sizes[last] = size;
  unit->constant_values[last] = value;
}

// A list of pointers has three words for each: its position, the memory that it points into, and
// the offset in that.
void move_pointers(void* bytes, const char* list) {
  if (list == NULL) return;
  size_t size = 0;
  uint64_t* words = (uint64_t*)load(list, &size);
  for (size_t i = 0; i < size / sizeof *words; i += 3) {
    const char* address = memories[words[i + 1]].address + words[i + 2];
    memcpy((char*)bytes + words[i], &address, sizeof address);
  }
  free(words);
}

void fill(size_t memory, const char* file, const char* pointers) {
  size_t size = 0;
  char* bytes = load(file, &size);
  CHECK(size != memories[memory].size);
  move_pointers(bytes, pointers);
  transfer(memory, bytes, 1);
  free(bytes);
}

void expect(size_t memory, const char* file, const char* pointers) {
  size_t size = 0;
  char* expected = load(file, &size);
  CHECK(size != memories[memory].size);
  char* found = calloc(size, 1);
  move_pointers(expected, pointers);
  transfer(memory, found, 0);
  size_t count = 0;
  size_t first = 0;
  for (size_t i = 0; i < size; ++i) {
    if (found[i] != expected[i] && count++ == 0) first = i;
  }
  if (count > 0) printf("Memory %zu: %zu bytes differ, from byte %zu on\n", memory, count, first);
  differences += count > 0;
  free(expected);
  free(found);
}

int finish(int has_outputs) {
  puts(!has_outputs ? "not checked" : differences > 0 ? "different" : "identical");
  return differences > 0;
}
