-- The best {{ most }}.
select * from {{ clusters }} order by place limit {{ most }}
