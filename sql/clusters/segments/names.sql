select cluster, segment from {{ segments }} order by cluster
