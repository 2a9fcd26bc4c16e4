pragma solidity >=0.6.0 <0.8.0;

contract TipJar {
    mapping(address => uint256) public tips;

    function tip(address waiter) external payable {
        tips[waiter] += msg.value;
    }

    function cashOut(address payable to) external {
        uint256 amount = tips[msg.sender];
        tips[msg.sender] = 0;
        require(to.send(amount), "refused");
    }
}
