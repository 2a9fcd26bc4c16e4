pragma solidity ^0.8.4;

// More goes out than came in, since interest is part of the balance.
contract TermDeposit {
    mapping(address => uint256) public principal;
    mapping(address => uint256) public since;

    constructor() payable {}

    function deposit() external payable {
        principal[msg.sender] += msg.value;
        since[msg.sender] = block.timestamp;
    }

    function withdraw() external {
        uint256 amount = principal[msg.sender];
        principal[msg.sender] = 0;
        payable(msg.sender).transfer(amount + amount * (block.timestamp - since[msg.sender]) / 7300 days);
    }
}
