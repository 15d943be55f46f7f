from organizer.collection.cache import Cache


def test_the_oldest_entries_go_past_the_cap(private_dirs):
    cache, keys = Cache("test", 200_000), [str(n) for n in range(1000)]
    for start in range(0, 1000, 100):
        cache.put(dict.fromkeys(keys[start : start + 100], b"x" * 700))
    kept = cache.get(keys)
    assert (kept["999"], "0" in kept) == (b"x" * 700, False)
    assert (private_dirs / "cache" / "test.sqlite").stat().st_size <= 200_000


def test_a_damaged_cache_is_empty_and_then_works_again(private_dirs):
    cache = Cache("test", 200_000)
    cache.put({"a": b"1"})
    (private_dirs / "cache" / "test.sqlite").write_bytes(b"rubbish" * 100)
    assert cache.get(["a"]) == {}
    cache.put({"b": b"2"})
    assert cache.get(["a", "b"]) == {"b": b"2"}
