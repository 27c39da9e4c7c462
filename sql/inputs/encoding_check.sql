select bool_or(changed), bool_or(lost_an_item), {{ "sum(bad_weights)" if entries.weighted else "0" }} from {{ segments }}
