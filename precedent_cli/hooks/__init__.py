"""What runs inside a host. `handlers` lists what each event runs, and `dispatch` runs them."""
