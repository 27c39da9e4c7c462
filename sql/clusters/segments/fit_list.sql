select k, log_likelihood, log_evidence, overlap, k = {{ chosen }} as chosen from {{ fits }} order by k
