create or replace temporary view {{ name }} as select * from {{ scratch }}{{ name }}_rows
