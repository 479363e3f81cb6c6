# fill-cache.sh mount|limit COMMAND...: runs the command without room in its cache, and then, if $AGAIN, with room.
# "mount" needs a mount namespace of its own, and fills a tmpfs once the load has begun. "limit" caps each file at 8 MiB.
set -eu
means=$1
shift
status=0
if [ "$means" = mount ]; then
    mount -t tmpfs -o size=1500m,mode=755 none "$BENCH_CACHE_DIR"
    "$@" --out first 2>first.log &
    run=$!
    until grep -q '^loading' first.log || ! kill -0 $run; do sleep 0.02; done
    # Shrinking it to what is in use fills it at once, and takes no memory.
    until mount -o "remount,size=$(df -k --output=used "$BENCH_CACHE_DIR" | tail -1 | tr -d ' ')k" "$BENCH_CACHE_DIR" 2>/dev/null; do :; done
    wait $run || status=$?
    cat first.log >&2
    mount -o remount,size=1500m "$BENCH_CACHE_DIR"
else
    (ulimit -f 16384; exec "$@" --out first) || status=$?
fi
echo "the first run exited with $status"
echo "files left in the cache: $(find "$BENCH_CACHE_DIR" -type f -size +0 | wc -l)"
[ "$AGAIN" = false ] || exec "$@" --out second
