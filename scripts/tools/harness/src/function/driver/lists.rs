// Part of the driver's text.

type List = Option<Box<super::ListNode>>;

pub fn read_list(input: &mut Input) -> List {
    let mut values = input.list(Input::atom::<i32>);
    let mut head = None;
    while let Some(val) = values.pop() {
        head = Some(Box::new(super::ListNode { val, next: head }));
    }
    head
}

pub fn write_list(out: &mut Output, mut rest: &List) {
    out.push("[");
    while let Some(node) = rest {
        out.atom(&node.val);
        out.push(",");
        rest = &node.next;
    }
    out.end_list();
}
