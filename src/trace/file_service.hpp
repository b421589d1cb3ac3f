#pragma once

#include <string>
#include <thread>

#include "trace/process_file.hpp"

/// A process that has given up its privileges cannot open the recording's files. `oclze run` opens
/// them for it, and passes their descriptors over a local socket. Only a process that has inherited
/// the run's token is served.
namespace oclze::trace {

enum class Served : std::uint32_t { control, ledger, process_file };

/// Asks the `oclze run` that this process descends from. The identity is that of a new process
/// file. Gives an invalid descriptor if there is no answer.
Descriptor ask_for(Served file, const ProcessIdentity& identity = {});

class FileService {
 public:
  /// Puts the token in the environment. Requests wait until `start`.
  explicit FileService(Ledger ledger);
  FileService(const FileService&) = delete;
  FileService& operator=(const FileService&) = delete;
  ~FileService();

  /// Serves on a thread, which inherits the caller's signal mask.
  void start(const fs::path& folder);

 private:
  void serve(const fs::path& folder) const;

  Ledger ledger_;
  std::string token_;
  Descriptor socket_;
  std::thread thread_;
};

}  // namespace oclze::trace
