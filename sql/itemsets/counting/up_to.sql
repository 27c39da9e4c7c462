select segment, item from {{ items }} where item <= {{ last_code }}
