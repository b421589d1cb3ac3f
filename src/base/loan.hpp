#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>

// A launch needs a reference to a shared object, and a shared_ptr would cost it two atomic
// operations. A Lender hands out Loans without any, and Returns gives them back in bulk.
namespace oclze {

template <class T>
class Lender;
template <class T>
class Returns;

/// Keeps an object alive. Any thread may end it.
template <class T>
class Loan {
 public:
  Loan() = default;
  Loan(Loan&& other) noexcept : account_(std::exchange(other.account_, nullptr)) {}
  Loan& operator=(Loan&& other) noexcept {
    give_back(std::exchange(account_, std::exchange(other.account_, nullptr)), 1);
    return *this;
  }
  ~Loan() { give_back(account_, 1); }

  explicit operator bool() const { return account_ != nullptr; }
  T& operator*() const { return *account_->object; }
  T* operator->() const { return account_->object.get(); }

 private:
  friend class Lender<T>;
  friend class Returns<T>;

  struct Account {
    std::shared_ptr<T> object;
    /// Counts the loans that are out, and those that the lender has yet to make.
    std::atomic<std::uint64_t> open = UINT64_MAX;
  };

  explicit Loan(Account* account) : account_(account) {}

  [[gnu::always_inline]] static void give_back(Account* account, std::uint64_t count) {
    if (account != nullptr) close(account, count);
  }
  [[gnu::noinline]] static void close(Account* account, std::uint64_t count) {
    if (account->open.fetch_sub(count, std::memory_order_acq_rel) == count) delete account;
  }

  Account* account_ = nullptr;
};

/// Holds back the end of consecutive loans of one object, until `flush`. For one thread at a time.
template <class T>
class Returns {
 public:
  Returns() = default;
  Returns(Returns&& other) noexcept { swap(other); }
  Returns& operator=(Returns&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Returns() { flush(); }

  void add(Loan<T>&& loan) {
    if (loan.account_ != account_) flush();
    account_ = std::exchange(loan.account_, nullptr);
    ++count_;
  }
  void flush() { Loan<T>::give_back(std::exchange(account_, nullptr), std::exchange(count_, 0)); }

 private:
  friend class Lender<T>;

  void swap(Returns& other) noexcept {
    std::swap(account_, other.account_);
    std::swap(count_, other.count_);
  }

  typename Loan<T>::Account* account_ = nullptr;
  std::uint64_t count_ = 0;
};

/// For one thread at a time.
template <class T>
class Lender {
 public:
  Lender() = default;
  explicit Lender(std::shared_ptr<T> object) {
    unlent_.account_ = new typename Loan<T>::Account{std::move(object)};
    unlent_.count_ = UINT64_MAX;
  }

  explicit operator bool() const { return unlent_.account_ != nullptr; }
  const std::shared_ptr<T>& object() const { return unlent_.account_->object; }
  Loan<T> lend() {
    --unlent_.count_;
    return Loan<T>(unlent_.account_);
  }

 private:
  Returns<T> unlent_;
};

}  // namespace oclze
