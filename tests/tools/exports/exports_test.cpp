#include <sqlite3.h>

#include <protozero/pbf_reader.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "exports/export.hpp"
#include "trace/made_up_run.hpp"

namespace oclze::test {
namespace {

class Exports : public MadeUpRun {
 protected:
  static constexpr const char* odd_name = "a'); DROP TABLE sites; --";

  Exports() {
    allocate(1, 1, 4096);
    begin_range("step", 2);
    kernel(odd_name, 3, 4);
    end_range(9);
    transfer(10, 1, 64);
    for (int i = 0; i < 3; ++i)
      writer.tallies().count_failure({"clFinish", "CL_OUT_OF_RESOURCES", "k", "", at(12)});
    release(1, 13, 4096);
  }
};

std::vector<std::string> query(const char* sql) {
  std::vector<std::string> rows;
  const auto add_row = [](void* list, int count, char** values, char** /*names*/) {
    std::string& row = static_cast<std::vector<std::string>*>(list)->emplace_back();
    for (int i = 0; i < count; ++i) row.append(values[i] != nullptr ? values[i] : "NULL") += '|';
    return 0;
  };
  sqlite3* database = nullptr;
  sqlite3_open("t.SQLite", &database);
  EXPECT_EQ(sqlite3_exec(database, sql, add_row, &rows, nullptr), SQLITE_OK) << sql;
  sqlite3_close(database);
  return rows;
}

/// Gives the first field of this number in a message.
protozero::pbf_reader field_in(protozero::pbf_reader message, protozero::pbf_tag_type tag) {
  return message.next(tag) ? message.get_message() : protozero::pbf_reader();
}

std::uint64_t number_in(protozero::pbf_reader message, protozero::pbf_tag_type tag) {
  return message.next(tag) ? message.get_uint64() : 0;
}

/// Gives each event of a Perfetto trace as its time, its type and its name.
std::vector<std::string> perfetto_events(const std::string& bytes) {
  std::vector<std::string> events;
  std::map<std::uint64_t, std::string> names;
  for (protozero::pbf_reader trace(bytes); trace.next(1);) {
    const protozero::pbf_reader packet = trace.get_message();
    if (protozero::pbf_reader name = field_in(field_in(packet, 12), 2)) {
      const std::uint64_t id = number_in(name, 1);
      if (name.next(2)) names[id] = name.get_string();
    }
    if (const protozero::pbf_reader event = field_in(packet, 11)) {
      events.push_back(fmt::format("{} {}{}", number_in(packet, 8), "?BEIC"[number_in(event, 9)],
                                   names[number_in(event, 10)]));
    }
  }
  return events;
}

TEST_F(Exports, TheDatabaseHasEachTableAndReplacesAnOlderOne) {
  for (int i = 0; i < 2; ++i) must(exports::export_recording("r", "t.SQLite"));
  EXPECT_THAT(query("SELECT name, range_name, start_ns, duration_ns, device FROM launches"),
              ElementsAre(std::string(odd_name) + "|step|3000|4000|GPU|"));
  EXPECT_THAT(query("SELECT bytes, range_name FROM transfers"), ElementsAre("64|NULL|"));
  EXPECT_THAT(query("SELECT name, start_ns, end_ns FROM ranges"), ElementsAre("step|2000|9000|"));
  EXPECT_THAT(query("SELECT at_ns, bytes FROM memory"), ElementsAre("1000|4096|", "13000|0|"));
  EXPECT_THAT(query("SELECT call, status, kernel, count FROM errors"),
              ElementsAre("clFinish|CL_OUT_OF_RESOURCES|k|3|"));
}

TEST_F(Exports, TheManualsQueriesRun) {
  must(exports::export_recording("r", "t.SQLite"));
  const std::string manual = read(OCLZE_SOURCE_DIR "/docs/reference/exports.md");
  const std::size_t start = manual.find("```sql\n") + 7;
  const std::string sql = manual.substr(start, manual.find("```", start) - start);
  EXPECT_THAT(query(sql.c_str()), testing::Contains(HasSubstr(odd_name)));
}

TEST_F(Exports, TheJsonHasRangesMemoryAndErrors) {
  must(exports::export_recording("r", "t.json"));
  const auto document = nlohmann::json::parse(read("t.json"));
  std::map<std::string, nlohmann::json> first;
  for (const auto& event : document["traceEvents"]) first.emplace(event.value("cat", ""), event);
  EXPECT_EQ(first["range"]["dur"], 7);
  EXPECT_EQ(first["kernel"]["args"]["range"], "step");
  EXPECT_EQ(first["memory"]["args"]["bytes"], 4096);
  EXPECT_EQ(first["error"]["args"]["count"], 3);
}

TEST_F(Exports, PerfettosFormatHasTheSameInAQuarterOfTheBytes) {
  must(exports::export_recording("r", "t.pftrace"));
  EXPECT_THAT(
      perfetto_events(read("t.pftrace")),
      testing::UnorderedElementsAre("3000 Ienqueue", std::string("3000 B") + odd_name, "7000 E",
                                    "2000 Bstep", "9000 E", "10000 Ienqueue", "10000 Bwrite",
                                    "11000 E", "12000 IclFinish", "1000 C", "13000 C"));
  for (std::uint64_t i = 0; i < 2000; ++i) add("k", at(5'000'000 + 10 * i), 1234);
  for (const char* file : {"t.pftrace", "t.json"}) must(exports::export_recording("r", file));
  EXPECT_LT(4 * fs::file_size("t.pftrace"), fs::file_size("t.json"));
}

}  // namespace
}  // namespace oclze::test
