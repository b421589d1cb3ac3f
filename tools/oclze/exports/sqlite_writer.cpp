// Writes an SQLite database, whose tables are in schema.sql.

#include <sqlite3.h>

#include <map>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "exports/writer.hpp"
#include "recording/row.hpp"

namespace oclze::exports {
namespace {

constexpr unsigned char schema[] = {
#include "schema.sql.inc"
};

/// Adds rows to a new database. After a failure it does nothing, and `finish` gives the cause.
class Database {
 public:
  explicit Database(const fs::path& file) {
    sqlite3* opened = nullptr;
    // A relative path could be taken for a URI.
    const int status = sqlite3_open_v2(fs::absolute(file).c_str(), &opened,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
    database_.reset(opened);
    expect(status, SQLITE_OK);
    execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;" +
            std::string(as_text(schema)));
  }

  /// An empty text or optional is stored as NULL.
  template <class... Values>
  void insert(std::string_view table, const Values&... values) {
    sqlite3_stmt* statement = insertion(table, sizeof...(values));
    if (!error_.empty()) return;
    int column = 0;
    (bind(statement, ++column, values), ...);
    expect(sqlite3_step(statement), SQLITE_DONE);
    sqlite3_reset(statement);
  }

  Result<void> finish() {
    execute("COMMIT");
    if (error_.empty()) return {};
    return make_error(ErrorKind::system, "{}", error_);
  }

 private:
  struct Closer {
    void operator()(sqlite3* database) const { sqlite3_close(database); }
    void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
  };

  void expect(int status, int wanted) {
    if (status != wanted && error_.empty()) error_ = sqlite3_errmsg(database_.get());
  }

  void execute(const std::string& sql) {
    if (error_.empty())
      expect(sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
  }

  sqlite3_stmt* insertion(std::string_view table, std::size_t columns) {
    auto& statement = insertions_[table];
    if (statement || !error_.empty()) return statement.get();
    const std::string sql = fmt::format("INSERT INTO {} VALUES ({})", table,
                                        join(std::vector<std::string>(columns, "?"), ","));
    sqlite3_stmt* prepared = nullptr;
    expect(sqlite3_prepare_v2(database_.get(), sql.c_str(), -1, &prepared, nullptr), SQLITE_OK);
    statement.reset(prepared);
    return prepared;
  }

  template <class Value>
  static void bind(sqlite3_stmt* statement, int column, const Value& value) {
    if constexpr (std::is_integral_v<Value>) {
      sqlite3_bind_int64(statement, column, static_cast<sqlite3_int64>(value));
    } else if constexpr (std::is_floating_point_v<Value>) {
      sqlite3_bind_double(statement, column, value);
    } else if constexpr (requires { value.has_value(); }) {
      sqlite3_bind_null(statement, column);
      if (value) bind(statement, column, *value);
    } else if (value.empty()) {
      sqlite3_bind_null(statement, column);
    } else {
      // Readers refuse a text that is not UTF-8.
      const std::string text = printable(value);
      sqlite3_bind_text64(statement, column, text.data(), text.size(), SQLITE_TRANSIENT,
                          SQLITE_UTF8);
    }
  }

  std::unique_ptr<sqlite3, Closer> database_;
  std::map<std::string_view, std::unique_ptr<sqlite3_stmt, Closer>> insertions_;
  std::string error_;
};

class SqliteWriter final : public Writer {
 public:
  explicit SqliteWriter(const fs::path& file) : database_(file) {}

  void add_process(std::size_t id, const std::string& title,
                   const trace::Process* process) override {
    if (process == nullptr) {
      sources_[id] = title;
    } else {
      database_.insert("processes", id, process->host, process->pid, process->rank,
                       process->program);
    }
  }

  void add_track(Track /*track*/, const std::string& /*name*/) override {}

  CommandWriter writer_for(const Subject& subject) override {
    const trace::Site& site = *subject.site;
    const auto& shape = site.shape;
    std::string direction(recording::to_string(site.direction));
    std::ranges::replace(direction, ' ', '_');
    database_.insert(
        "sites", ++sites_, subject.process, recording::to_string(site.activity), subject.name,
        subject.label, subject.variant != nullptr ? subject.variant->id : "",
        site.input ? site.input->options : "", std::string(to_string(site.api)), subject.device,
        subject.queue > 0 ? std::optional(subject.queue) : std::nullopt, site.tile,
        shape ? to_string(shape->global) : "",
        shape && shape->local ? to_string(*shape->local) : "", site.simd_width, direction,
        site.program ? to_hex(*site.program) : "", site.caller);
    return [this, id = sites_](const Placed& command) {
      const Timestamps& times = command.times;
      const auto if_timed = [&](std::uint64_t ns) {
        return command.slice ? std::optional(ns) : std::nullopt;
      };
      database_.insert("commands", id, command.thread.id, times.queued_ns,
                       if_timed(times.submit_ns), if_timed(times.start_ns), if_timed(times.end_ns),
                       command.bytes, command.range != nullptr ? *command.range : "");
    };
  }

  void add_range(Track track, std::uint32_t thread, const trace::NamedRange& range) override {
    database_.insert("ranges", track.process, thread, range.name, range.start_ns, range.end_ns);
  }

  void add_failures(Track track, const recording::FailedCalls& calls) override {
    database_.insert("errors", track.process, calls.call, calls.status, calls.kernel, calls.message,
                     calls.count, calls.first_ns, calls.is_probe);
  }

  void add_memory(std::size_t process, std::uint64_t at_ns, std::uint64_t bytes) override {
    database_.insert("memory", process, at_ns, bytes);
  }

  void add_sample(std::size_t process, const trace::CounterTrack& counter, std::uint64_t at_ns,
                  double value) override {
    database_.insert("samples", sources_.at(process), counter.name, counter.unit, at_ns, value);
  }

  Result<void> finish() override { return database_.finish(); }

 private:
  Database database_;
  std::map<std::size_t, std::string> sources_;
  std::uint64_t sites_ = 0;
};

}  // namespace

std::unique_ptr<Writer> sqlite_writer(const fs::path& file) {
  return std::make_unique<SqliteWriter>(file);
}

}  // namespace oclze::exports
