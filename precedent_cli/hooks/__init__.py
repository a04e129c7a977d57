"""What runs inside a host. Each handler module has `handle(event)`; `dispatch` lists them."""
