# shellcheck shell=bash
# Building and running under sanitizers, for build-aux/test. Source common.sh first.
# shellcheck disable=SC2154 # root and build_dir

# Sets up the build and the environment for $1, which is address (with undefined) or thread. Every
# process leaves its reports in the folder $2, where no test can overlook them.
use_sanitizer() {
  local options="-Doptimization=1 -Ddebug=false" logging="log_path='$2/report':log_exe_name=1"
  case $1 in
    address) options+=" -Db_sanitize=address,undefined -Dc_args=['-g1','-fno-sanitize-recover=all']" ;;
    thread) options+=" -Db_sanitize=thread -Dc_args=-g1" ;;
    *) die "PIXWELD_SANITIZE is '$1'; it can be 'address' or 'thread'." ;;
  esac
  PIXWELD_MESON_OPTIONS="$options ${PIXWELD_MESON_OPTIONS:-}"
  export G_SLICE=always-malloc
  # For plain programs that load our libraries. The runtime looks for C++'s as it starts.
  PIXWELD_SANITIZER_RUNTIME="$(cc -print-file-name=libasan.so) libstdc++.so.6"
  export PIXWELD_SANITIZER_RUNTIME

  # The driver's compiler runs under the same allocator, so stacks and the quarantine are short.
  # GCC 12's tracking of thread-local storage can crash the search for leaks.
  export ASAN_OPTIONS="$logging:malloc_context_size=6:quarantine_size_mb=32"
  ASAN_OPTIONS+=":intercept_tls_get_addr=0:allocator_may_return_null=1"
  # LLVM replaces the signal stack of the thread that opens PoCL, which ASan would then unmap.
  ASAN_OPTIONS+=":use_sigaltstack=0"
  export LSAN_OPTIONS=detect_leaks=0 # but for the tests that ask for `leak_search`
  # Beside AddressSanitizer, only the summary reaches the file.
  export UBSAN_OPTIONS="$logging:print_stacktrace=1:print_summary=1:report_error_type=1"
  # Libraries that are not instrumented show their calls of libc, but not their locks.
  export TSAN_OPTIONS="$logging:ignore_interceptors_accesses=1"
}

# The driver's compiler takes twice as long under a sanitizer's allocator, and is not ours to check.
# So kernels are compiled by a plain build of the command, which this makes in the folder $1.
use_plain_compiler() {
  local build_dir=$1
  export PIXWELD_COMPILER=$build_dir/app/cli/pixweld
  build app/cli/pixweld
}

# GCC 12's sanitizers cannot place their shadow memory where addresses are very random. Starts the
# given command in place of this script, unless addresses are fixed already or have to stay random.
restart_with_fixed_addresses() {
  local no_randomize=0x40000
  if ! ((0x$(</proc/self/personality) & no_randomize)) && setarch -R true 2>/dev/null; then
    exec setarch -R "$@"
  fi
}
