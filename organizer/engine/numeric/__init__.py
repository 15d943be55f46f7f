"""Arrays, sparse tables, nearest neighbours and the agglomeration loop."""
