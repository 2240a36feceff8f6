// Answers that are lists, and the caller's storage for them. Include polyhit.hpp rather than this.
#ifndef POLYHIT_LIST_HPP
#define POLYHIT_LIST_HPP

#include "result.hpp"
#include "span.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

namespace polyhit {

/// The results that were written to a Buffer. It is a view of that storage.
template <class T> class List : public Span<T> {
public:
    constexpr List() noexcept = default;
    constexpr List(Span<T> written, std::size_t found) noexcept : Span<T>(written), total_(found) {}

    /// How many were found, which is more than size() if they did not all fit.
    [[nodiscard]] constexpr std::size_t total() const noexcept { return total_; }

private:
    std::size_t total_ = 0;
};

class Scene;
template <class Self> class Queries;

/// Where a list goes. A std::vector is resized to hold it, and stops growing if you keep it
/// between frames. Any other range, or `{pointer, count}`, gets as many as fit; `{}` only counts.
template <class T> class Buffer {
public:
    Buffer() noexcept = default;
    Buffer(T *first, std::size_t count) noexcept : room_(first, count) {}
    template <class Range, detail::IfHolds<Range, T> = 0>
    Buffer(Range &range) noexcept : room_(range) {}
    Buffer(Span<T> room) noexcept : room_(room) {}

    template <class Allocator>
    Buffer(std::vector<T, Allocator> &vector) noexcept
        : room_(vector), capacity_(vector.capacity()), vector_(&vector),
          resize_([](void *owner, std::size_t size) {
              auto &elements = *static_cast<std::vector<T, Allocator> *>(owner);
              elements.resize(size);
              return Span<T>(elements);
          }) {}

private:
    friend Scene;
    template <class Self> friend class Queries;

    static constexpr std::size_t least_capacity = 16;
    static constexpr std::size_t stack_room = 8192 / sizeof(T);

    /// Makes a C call that searches for a list. The only way to get what did not fit is to search
    /// again, so for a vector the call is given far more room than the list is likely to need.
    template <class Call> Result<List<T>> fill(const Call &call, std::size_t likely_most = 0) {
        if (vector_ == nullptr) {
            return fill_once(call);
        }
        const std::size_t room = (std::max)({stack_room, 4 * room_.size(), likely_most});
        const bool has_room = room <= capacity_ - room_.size();
        const auto listed = has_room ? fill_spare_capacity(call) : fill_by_copy(room, call);
        const bool overflowed = listed.ok() && listed->total() > listed->size();
        return overflowed ? fill_by_copy(listed->total(), call) : listed;
    }

    /// Lists behind the vector's elements, which must survive in case a second search fails. The
    /// vector changes only if the whole list fits.
    template <class Call> Result<List<T>> fill_spare_capacity(const Call &call) {
        const std::size_t old_size = room_.size();
        const std::size_t room = capacity_ - old_size;
        resize(capacity_);
        const std::int32_t status = call(room_.data() + old_size, room);
        const std::size_t total = status < 0 ? 0 : static_cast<std::size_t>(status);
        if (status < 0 || total > room) {
            resize(old_size);
            return {Error(status), {{}, total}};
        }
        std::memmove(static_cast<void *>(room_.data()), room_.data() + old_size, total * sizeof(T));
        resize(total);
        return {Error(status), {room_, total}};
    }

    /// Lists into scratch memory, which costs nothing where it is not written, unlike a vector's.
    /// The vector changes only if the whole list fits.
    template <class Call> Result<List<T>> fill_by_copy(std::size_t room, const Call &call) {
        alignas(T) unsigned char stack[stack_room * sizeof(T)];
        std::unique_ptr<unsigned char[]> heap;
        if (room > stack_room && room <= PTRDIFF_MAX / sizeof(T)) {
            heap.reset(new (std::nothrow) unsigned char[room * sizeof(T)]);
        }
        void *scratch = room > stack_room ? heap.get() : stack;
        const std::int32_t status =
            scratch == nullptr ? PH_ERR_MEMORY : call(static_cast<T *>(scratch), room);
        const std::size_t total = status < 0 ? 0 : static_cast<std::size_t>(status);
        if (status < 0 || total > room) {
            return {Error(status), {{}, total}};
        }
        if (capacity_ < least_capacity) {
            resize(least_capacity);
        }
        resize(total);
        if (total > 0) {
            std::memcpy(static_cast<void *>(room_.data()), scratch, total * sizeof(T));
        }
        return {Error(status), {room_, total}};
    }

    /// Makes a C call whose list is ready, so that counting it first is no work.
    template <class Call> Result<List<T>> fill_ready(const Call &call) {
        const std::int32_t count = call(nullptr, 0);
        if (count >= 0) {
            resize(static_cast<std::size_t>(count));
        }
        return fill_once(call);
    }

    /// Makes the call once, straight into the storage as it is.
    template <class Call> Result<List<T>> fill_once(const Call &call) {
        const std::int32_t status = call(room_.data(), room_.size());
        const std::size_t total = status < 0 ? 0 : static_cast<std::size_t>(status);
        return {Error(status), {{room_.data(), (std::min)(total, room_.size())}, total}};
    }

    void resize(std::size_t size) {
        if (vector_ != nullptr) {
            room_ = resize_(vector_, size);
        }
    }

    Span<T> room_;
    std::size_t capacity_ = 0;
    void *vector_ = nullptr;
    Span<T> (*resize_)(void *, std::size_t) = nullptr;
};

} // namespace polyhit

#endif
