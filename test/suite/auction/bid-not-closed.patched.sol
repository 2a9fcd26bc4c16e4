pragma solidity ^0.8.4;

contract DomainAuctions {
    enum State { None, Open, Cancelled, Sold }

    struct Sale {
        address seller;
        uint64 deadline;
        State state;
        address bidder;
        uint256 amount;
    }

    mapping(bytes32 => Sale) public sales;
    mapping(address => uint256) public credit;

    function start(bytes32 domain) external {
        require(sales[domain].state == State.None, "taken");
        sales[domain] = Sale(msg.sender, uint64(block.timestamp + 3 days), State.Open, address(0), 0);
    }

    function offer(bytes32 domain) external payable {
        Sale storage sale = sales[domain];
        require(sale.state == State.Open);
        require(block.timestamp < sale.deadline && msg.sender != sale.seller && msg.value > sale.amount);
        credit[sale.bidder] += sale.amount;
        sale.bidder = msg.sender;
        sale.amount = msg.value;
    }

    function abort(bytes32 domain) external {
        Sale storage sale = sales[domain];
        require(msg.sender == sale.seller && sale.state == State.Open && sale.amount == 0);
        sale.state = State.Cancelled;
    }

    function conclude(bytes32 domain) external {
        Sale storage sale = sales[domain];
        require(sale.state == State.Open && block.timestamp >= sale.deadline);
        sale.state = State.Sold;
        credit[sale.seller] += sale.amount;
    }

    function collect() external {
        uint256 amount = credit[msg.sender];
        delete credit[msg.sender];
        payable(msg.sender).transfer(amount);
    }
}
