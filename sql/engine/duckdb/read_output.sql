{% set file = path | literal %}
select * from {{ {
    "parquet": "read_parquet(%s, hive_partitioning = false)" % file,
    "csv": "read_csv(%s, delim = ',', header = true, all_varchar = true, sample_size = 1, hive_partitioning = false)" % file,
}.get(format, "read_json(%s, sample_size = 1, hive_partitioning = false)" % file) }}
