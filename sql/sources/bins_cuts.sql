select name, below, above from {{ cuts }}
