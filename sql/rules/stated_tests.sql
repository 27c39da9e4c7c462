-- The number of tests to correct for, as stated.
select distinct segment, cast({{ tests }} as double) as tests from {{ itemsets }}
