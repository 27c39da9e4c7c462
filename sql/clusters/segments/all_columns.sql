select * from {{ segments }}
