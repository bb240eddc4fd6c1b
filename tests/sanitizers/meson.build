# The library is declared in every build, so that clang-tidy finds its flags.
# It is for the tests of the suite `threads`, which are the ones that run under ThreadSanitizer.
glib_order_dep = declare_dependency()
glib_order_lib = static_library('glib-order', 'glib-order.c', dependencies: gio_dep,
                                build_by_default: false)
if get_option('b_sanitize') == 'thread'
  wraps = []
  foreach name : [
    'g_mutex_lock', 'g_mutex_unlock', 'g_cond_wait', 'g_cond_wait_until',
    'g_once_impl', 'g_once_init_enter', 'g_once_init_leave',
    'g_async_queue_push', 'g_async_queue_push_front', 'g_async_queue_pop', 'g_async_queue_try_pop',
    'g_thread_pool_new', 'g_thread_pool_push', 'g_atomic_rc_box_release_full',
  ]
    wraps += '-Wl,--wrap=' + name
  endforeach
  glib_order_dep = declare_dependency(link_whole: glib_order_lib, link_args: wraps)
endif

# For the programs that can be searched for leaks. With GStreamer or GTK, GLib outgrows tables that it
# never frees, and under G_TEST_OPTION_ISOLATE_DIRS it drops each case's folder names.
leak_search = {
  'LSAN_OPTIONS': 'detect_leaks=1:print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'leaks.supp'),
}
