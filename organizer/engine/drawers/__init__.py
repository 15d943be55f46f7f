"""Files that go by what they are, not by their topic. A drawer is a kind of file or a type of paper."""
