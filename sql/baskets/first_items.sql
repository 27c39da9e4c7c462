select item from {{ items }} order by item limit 5
