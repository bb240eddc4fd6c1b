# shellcheck shell=bash
# Cuts a job into tasks, each one a quoted command line, for the recipes in this folder. A recipe
# defines run_tasks, which hands the array `tasks` to its engine and returns when all have ended.

pixweld=${PIXWELD:-pixweld}
tasks=()

die() {
  printf '%s: %s\n' "${0##*/}" "$*" >&2
  exit 1
}

add_task() {
  tasks+=("$(printf 'cd %q && exec' "$PWD" && printf ' %q' "$pixweld" run "$@")")
}

finish_tasks() {
  ((${#tasks[@]} == 0)) || run_tasks ||
    die "Not all tasks have finished. The same command does the rest."
}

# Makes the folder $1 for the job that $2 describes, so that parts of two jobs never mix.
claim_folder() {
  if [[ ! -e $1 ]]; then
    mkdir -- "$1" || die "Cannot make a folder for the parts beside the target."
    printf '%s\n' "$2" >"$1/job"
  fi
  [[ -f $1/job && $(<"$1/job") == "$2" ]] ||
    die "'$1' is from another graph, source or options. Remove it to start afresh."
}

# GRAPH SOURCE TARGET [RUN-OPTION...]. A part that exists is whole, so it is not made again.
process_video() {
  local graph source target step=${PIXWELD_PART_FRAMES:-500} count first parts=()
  [[ $step =~ ^[1-9][0-9]*$ ]] || die "PIXWELD_PART_FRAMES must be a whole number above 0."
  graph=$(realpath -es -- "$1")
  source=$(realpath -es -- "$2")
  target=$(realpath -ms -- "$3")
  shift 3
  count=$("$pixweld" count "$source")
  claim_folder "$target.parts" "$(cksum <"$graph") $(stat -Lc '%n %s %Y' "$source") $step ${*@Q}"

  for ((first = 0; first < count; first += step)); do
    parts+=("$target.parts/$(printf %09d "$first").${target##*.}")
    [[ -e ${parts[-1]} ]] ||
      add_task "$graph" -i "$source" --frames "$first:$((first + step))" -o "${parts[-1]}" "$@"
  done
  finish_tasks
  "$pixweld" join "${parts[@]}" --audio "$source" -o "$target"
  rm -r -- "$target.parts"
}

# GRAPH FOLDER TARGET [RUN-OPTION...]. Each task skips the files whose targets exist.
process_folder() {
  local graph folder target=$3 step=${PIXWELD_TASK_FILES:-10} files first twins
  local kinds='a?png|jpe?g|jp2|jxl|tiff?|webp|exr|hdr|hei[cf]|avif|gif|bmp|p[bfgnp]m'
  kinds+='|mp4|m4v|mov|mkv|webm|y4m|avi|(m2?)?ts|mpe?g|mxf|mjpe?g|3gp|dv|flv|ogv|vob|wmv'
  [[ $step =~ ^[1-9][0-9]*$ ]] || die "PIXWELD_TASK_FILES must be a whole number above 0."
  [[ $target == *'{name}'* ]] || die "The target needs {name}, as in 'out/{name}.mp4'."
  graph=$(realpath -es -- "$1")
  folder=$(realpath -es -- "$2")
  shift 3
  mapfile -d '' files < <(find -L "$folder" -maxdepth 1 -type f ! -name '.*' \
    -regextype posix-extended -iregex ".*\.($kinds)" -print0 | sort -z)
  ((${#files[@]})) || die "'$folder' holds no pictures or videos."
  twins=$(printf '%s\0' "${files[@]%.*}" | sort -z | uniq -zd | tr '\0' ' ')
  [[ -z $twins || $target == *'{ext}'* ]] || die "Several files would get one target: $twins"

  for ((first = 0; first < ${#files[@]}; first += step)); do
    add_task "$graph" -o "$target" --resume "$@" --batch "${files[@]:first:step}"
  done
  finish_tasks
}
