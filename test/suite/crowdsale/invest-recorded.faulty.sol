pragma solidity >=0.4.24 <0.6.0;

contract Playground {
    address public council;
    uint public needed;
    uint public until;
    uint public gathered;
    mapping(address => uint) public given;

    constructor(uint amount) public {
        council = msg.sender;
        needed = amount;
        until = now + 14 days;
    }

    function contribute() public payable {
        require(now < until);
        given[msg.sender] = msg.value;
        gathered += msg.value;
    }

    function build() public {
        require(msg.sender == council && now >= until && gathered >= needed);
        msg.sender.transfer(address(this).balance);
    }

    function giveBack() public {
        require(now >= until && gathered < needed);
        uint amount = given[msg.sender];
        given[msg.sender] = 0;
        msg.sender.transfer(amount);
    }
}
